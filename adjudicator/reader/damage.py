"""Gives damage dice, and the numbers said about them, to the move that dealt the damage."""

import math
from functools import partial

from adjudicator.reader.gauges import gauge_of, shift
from adjudicator.reader.line import Line
from adjudicator.reader.scene import Draft, Scene, origin
from adjudicator.reader.shares import known_words, note_roll, shares_of
from adjudicator.reader.wording import Reading, foreign_words, is_lone
from adjudicator.rosters.amounts import dice_of
from adjudicator.scoresheet import GUARDS, STRIKES, Damage
from parser.language.sums import Sum
from parser.messages import Term

_MOST_ADDED = 24
_MOST_REDUCED = 5
_MOST_DEALT = 60
# What may be added to a d20 without being said.
_PLAYER_ADDS = 6
_NPC_ADDS = 16


def read_dice(scene: Scene, line: Line) -> bool:
    """Dice other than a d20."""
    moves = [one for one in scene.current(line.who, earlier=True) if _may_deal(one)]
    if not moves:
        return False
    fits = {one: _dice_fit(scene, line, one) for one in moves}
    draft = max(moves, key=fits.__getitem__)
    rivals = [one for one in moves if one is not draft and one.root in scene.exchange and one.kind in STRIKES]
    named, *_, matches = fits[draft]
    clear = not rivals or named or (matches and not any(fits[one][-1] for one in rivals))
    # After a miss, dice may be for an effect that was already running.
    ticking = has_lost(draft) and any(
        one.said.has("tick") for one in scene.lines[scene.at - 1 : scene.at + 2]
    )
    moved_on = any(one.throws for one in scene.current(line.who))
    current = draft.root in scene.exchange or not (draft.dice or has_lost(draft) or moved_on)
    add_dice(scene, draft, line, sure=clear and current and not (line.doubled or ticking))
    return True


def add_dice(scene: Scene, draft: Draft, line: Line, sure: bool) -> None:
    since = [one for one in scene.talk if draft.dice and one.index > draft.dice[-1].index]
    redone = any(one.who == line.who and one.act == "retracts" for one in since)
    if redone:
        draft.dice, draft.rolled_damage = [], 0
    draft.dice.append(line)
    draft.rolled_damage += line.roll.total if line.roll else 0
    note_roll(scene, draft, line, "redone" if redone else "damage", sure)
    _deal(scene, draft, draft.rolled_damage)


def _may_deal(draft: Draft) -> bool:
    jutsu = draft.jutsu
    if draft.kind in STRIKES or draft.use is None or draft.use.ability:
        return draft.kind in STRIKES
    return jutsu is None or jutsu.damage is not None or jutsu.heal is not None


def _dice_fit(scene: Scene, line: Line, draft: Draft) -> tuple[bool, ...]:
    assert line.roll
    jutsu = draft.jutsu
    listed = dice_of(jutsu.damage or jutsu.heal).sides if jutsu else ()
    matches = bool(listed) and tuple(die.sides for die in line.roll.dice)[: len(listed)] == listed
    named = draft.use is not None and any(draft.use.name in one.names for one in line.said.named)
    return (
        named,
        draft.root in scene.exchange or (matches and not draft.dice and not has_lost(draft)),
        not (has_lost(draft) or draft.claimed("miss", line.who)),
        bool(draft.throws) or (draft.kind == "support" and (matches or not scene.current(line.who)[1:])),
        not draft.dice and (matches or not listed),
        bool(draft.dice) and draft.dice[-1].index == line.index - 1,
        draft.root in scene.exchange,
        draft.kind in STRIKES,
        matches,
    )


def has_lost(draft: Draft) -> bool:
    """Whether a strike seems to have missed."""
    others = [draft.against] if draft.against else [one for one in draft.answers if one.throws]
    if draft.kind not in STRIKES or not draft.throws or not others or not others[-1].throws:
        return False
    mine = draft.throws[-1]
    unsaid = _NPC_ADDS if mine.line.dm else _PLAYER_ADDS
    slack = 0 if mine.told or mine.roll.terms or mine.tie else unsaid
    return all(one.throws and mine.total + slack < one.throws[-1].total for one in others)


def victims_of(scene: Scene, draft: Draft) -> list[str]:
    if draft.kind == "support":
        return draft.targets[:1] if draft.jutsu and draft.jutsu.heal else []
    if draft.against:
        return [draft.against.actor]
    mine = draft.throws[-1].total + _PLAYER_ADDS if draft.throws else math.inf
    struck = [one.actor for one in draft.answers if not one.throws or one.throws[-1].total <= mine]
    others = [who for who in scene.fighters if scene.player(who) != scene.player(draft.actor)]
    return struck or [one.actor for one in draft.answers] or draft.targets or others[:1] * (len(others) == 1)


def _deal(scene: Scene, draft: Draft, amount: int) -> None:
    change, first = amount - (draft.damage or 0), draft.damage is None
    draft.damage = amount
    if draft.kind == "support":
        for who in victims_of(scene, draft) or [draft.actor]:
            shift(scene, who, "hp", 0, change + 4)
        return
    for who in victims_of(scene, draft):
        # Until it is said, a bonus, a tick or a reduction may yet change it.
        shift(scene, who, "hp", -change - 6 * first, -change + 3 * first)


def as_damage(scene: Scene, line: Line, found: Sum) -> Reading | None:
    if found.unit not in ("", "damage", "heal", "hp") or found.out_of or found.remaining or found.versus:
        return None
    if found.unit == "hp" and (found.result is not None or found.starts_bare):
        return None
    readings = []
    for draft in scene.current(earlier=True):
        own = scene.player(draft.actor) == line.who
        misfit = _dealt(scene, line, found, draft) if own else _taken(scene, line, found, draft)
        if misfit is not None and _may_deal(draft):
            misfit += 0 if draft.root in scene.exchange else 1.2
            readings.append(Reading(misfit, partial(_note, scene, line, found, draft)))
    return min(readings, key=lambda one: one.misfit, default=None)


def _working(found: Sum, draft: Draft) -> tuple[int, int | None, list[Term], bool]:
    """The damage, what it was before a multiplier, what was added, and whether it starts from the dice."""
    rolled, terms = draft.rolled_damage, list(found.terms)
    anchored = False
    if found.starts_bare:
        start, terms, anchored = _from_dice(terms, draft)
    else:
        start = rolled if terms or draft.damage is None else draft.damage
    added = sum(term.value for term in terms) if found.cap is None else found.cap
    # In "19 crits, so doubled, 14" it is not the 19 that is doubled.
    multiplied = found.multiplied if found.multiplied and found.multiplied < (found.result or 999) else None
    base = multiplied or start + added
    if found.factor or multiplied:
        value = found.result if found.result is not None else math.ceil(base * (found.factor or 1))
        return value, base or None, terms, anchored or (bool(draft.dice) and base in (rolled, draft.damage))
    value = base if found.result is None else found.result
    return (
        value,
        None,
        terms,
        anchored or (bool(draft.dice and terms) and found.result == base and not found.starts_bare),
    )


def _from_dice(terms: list[Term], draft: Draft) -> tuple[int, list[Term], bool]:
    rolls = [line.roll for line in draft.dice if line.roll]
    natural = sum(die.value for roll in rolls for die in roll.dice)
    running = 0
    for at, term in enumerate(terms):
        running += term.value
        if rolls and running in (draft.rolled_damage, natural, draft.damage):
            return running, terms[at + 1 :], True
    return terms[0].value, terms[1:], bool(rolls) and terms[0].value == rolls[0].total


def _dealt(scene: Scene, line: Line, found: Sum, draft: Draft) -> float | None:
    value, _, _, anchored = _working(found, draft)
    if value <= 0 or not _may_be_dealt(found, draft):
        return None
    if anchored and found.terms:
        return -0.5 + 0.1 * draft.told
    if _is_counted(scene, draft) and line.said.said.isdisjoint(("fix", "crit")):
        return None
    if anchored:
        return -0.5 + 0.1 * draft.told
    worded = found.unit != "" or found.factor is not None
    moved_on = draft.root not in scene.exchange and any(one.throws for one in scene.current())
    if moved_on and (draft.dice or not worded):
        return None
    return (_against_dice if draft.dice else _without_dice)(line, found, draft, value, worded)


def _may_be_dealt(found: Sum, draft: Draft) -> bool:
    # Talk about the multiplier does not multiply again.
    again = draft.multiplied and found.factor is not None and not found.starts_bare
    if found.result is None and (found.added < 0 or again):
        return False
    return found.unit != "hp" or draft.kind == "support"


def _is_counted(scene: Scene, draft: Draft) -> bool:
    """Whether its victim has already taken it off their HP."""
    victims = victims_of(scene, draft) if draft.dice and draft.kind != "support" else []
    return bool(victims) and all(scene.counted.get(who, -1) > draft.dice[-1].index for who in victims)


def _without_dice(line: Line, found: Sum, draft: Draft, value: int, worded: bool) -> float | None:
    if (draft.awaits_roll and not line.dm) or value > _MOST_DEALT or (draft.kind in GUARDS and not worded):
        return None
    listed = draft.jutsu and dice_of(draft.jutsu.damage or draft.jutsu.heal).sides
    strain = 1 if worded else 3.2 + bool(listed) + bool(found.terms)
    return strain + 2 * has_lost(draft) + draft.told


def _against_dice(line: Line, found: Sum, draft: Draft, value: int, worded: bool) -> float | None:
    rolled = draft.rolled_damage
    lowest = 1 if worded else rolled - _MOST_REDUCED
    beside = found.starts_bare and found.added < found.terms[0].value > 2 * rolled
    if beside or not lowest <= value <= 2 * (rolled + _MOST_ADDED):
        return None
    crit = "crit" in line.said.said or (bool(draft.throws) and draft.throws[0].natural >= 19)
    unusual = value < rolled or value > (rolled + 14) * (1 + crit)
    retold = draft.told and value != draft.damage and not crit and "fix" not in line.said.said
    verdict = "hit" in found.clause.cues and value > rolled + 9
    strain = 0.2 * retold if worded else 1 + 2.6 * retold + 2 * verdict
    return strain + 2.5 * unusual + abs(value - rolled) / 100


def _taken(scene: Scene, line: Line, found: Sum, draft: Draft) -> float | None:
    """From the victim or a DM."""
    value = abs(found.value)
    victim = any(scene.player(who) == line.who for who in victims_of(scene, draft))
    if (
        not (victim or line.dm)
        or draft.kind == "support"
        or not value
        or (draft.awaits_roll and not draft.dice)
    ):
        return None
    named = [who for who in scene.cast.called(found.about) if who in scene.fighters and who != draft.actor]
    if named and draft.answers and not any(one.actor in named or one.ally in named for one in draft.answers):
        return None
    worded = found.unit != "" or (found.value < 0 and found.result is None)
    if draft.damage is not None and -_MOST_REDUCED <= value - draft.damage <= 0:
        return 0.8 if worded else 1.3 if value == draft.damage else 2.2
    if has_lost(draft):
        return None
    if worded:
        return 1.5 + (draft.damage is not None)
    return 1.5 if _is_given_out(scene, line, draft) else None


def _is_given_out(scene: Scene, line: Line, draft: Draft) -> bool:
    """A DM who speaks and rolls as an NPC gives its damage under their own name."""
    unlisted = draft.actor not in scene.sheets.characters and draft.damage is None
    return line.dm and unlisted and draft in scene.exchange and any(one.throws for one in draft.answers)


def _note(scene: Scene, line: Line, found: Sum, draft: Draft, clear: bool) -> None:
    own = scene.player(draft.actor) == line.who
    value, before, terms, anchored = _working(found, draft) if own else (abs(found.value), None, [], False)
    known = known_words(scene, line, draft)
    crit = "crit" in found.clause.cues or ("crit" in line.said.said and found.totalled and not found.terms)
    crit &= value > draft.rolled_damage
    fresh = clear and (not draft.told or crit or value == draft.damage or "fix" in line.said.said)
    plain = not foreign_words(found.clause, known)
    summed = bool(found.terms) and not any(one.roll and one.roll.terms for one in draft.dice)
    sure = anchored or (fresh and plain and bool(found.unit or summed or found.factor or crit))
    if crit and before is None and own and draft.told and draft.damage and value > draft.damage:
        before = draft.damage
    added = sum(term.value for term in terms)
    whole = found.is_worked_out and not crit
    named = [who for who in scene.cast.called(found.about) if who in scene.fighters and who != draft.actor]
    scene.facts.append(
        Damage(
            **origin(line, sure, found.span),
            move=draft.number,
            value=value,
            shares=shares_of(scene, draft, terms),
            parts=found.added if whole and own and added else None,
            lone=fresh and is_lone(found.clause, known),
            multiplied=own and (before is not None or found.factor is not None),
            before_crit=before,
            victim=named[0] if named else None if own or line.dm else line.who,
        )
    )
    if not own and _is_given_out(scene, line, draft):
        scene.voiced.add(draft.actor)
    if own or draft.damage is None:
        draft.told |= own
        draft.multiplied |= before is not None
        _deal(scene, draft, value)


def was_hurt(scene: Scene, who: str) -> bool:
    """Whether something has just landed on them, as far as can be told."""
    strikes = (one for one in scene.current(earlier=True) if one.kind in STRIKES or one.damage)
    landed = (one for one in strikes if one.damage or (one.throws and not has_lost(one)))
    return gauge_of(scene, who, "hp") != (0, 0) and any(who in victims_of(scene, one) for one in landed)
