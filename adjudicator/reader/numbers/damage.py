"""Gives damage dice, and the numbers said about them, to the move that dealt the damage."""

import math
from functools import partial

from msgspec import Struct

from adjudicator.reader.drafts import Draft
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import Reading, best_of, foreign_words, is_chatty, is_lone
from adjudicator.reader.numbers.gauges import gauge_of, shift
from adjudicator.reader.numbers.shares import KnownWords, note_roll, shares_of
from adjudicator.reader.scene import Scene, first, origin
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


class Working(Struct, frozen=True):
    value: int
    # What it was before a multiplier, and what was added to the dice.
    before: int | None
    terms: list[Term]
    # The sum starts from the real dice.
    anchored: bool


def read_dice(scene: Scene, line: Line) -> bool:
    """Dice other than a d20."""
    moves = [one for one in scene.current(line.who, earlier=True) if _may_deal(one)]
    if line.dm and not moves:
        moves = _rolled_by_the_dm(scene, line)
    if not moves or ("attack" in line.says and "hit" not in line.says and moves[-1].awaits_roll):
        return False
    draft, clear = _choose(scene, line, moves) if moves[1:] else (moves[0], True)
    add_dice(scene, draft, line, sure=clear and not line.doubled and _is_due(scene, line, draft))
    return True


def _choose(scene: Scene, line: Line, moves: list[Draft]) -> tuple[Draft, bool]:
    """The move that the dice fit best, and whether no other strike may as well have them."""
    fits = {one: _dice_fit(scene, line, one) for one in moves}
    draft = max(moves, key=fits.__getitem__)
    rivals = [one for one in moves if one is not draft and one.root in scene.exchange and one.kind in STRIKES]
    named, *_, matches = fits[draft]
    return draft, not rivals or named or (matches and not any(fits[one][-1] for one in rivals))


def _rolled_by_the_dm(scene: Scene, line: Line) -> list[Draft]:
    moves = [one for one in scene.attacks() if _is_given_out(scene, line, one)]
    scene.voiced.update(one.actor for one in moves)
    return moves


def _is_due(scene: Scene, line: Line, draft: Draft) -> bool:
    """After a miss, or once play has moved on, dice may be for an effect that was already running."""
    ticks = any("tick" in one.shows for one in scene.lines[scene.at - 1 : scene.at + 2])
    if ticks and (draft.dice or has_lost(draft)):
        return False
    return draft.root in scene.exchange or not (draft.dice or has_lost(draft) or scene.has_rolled(line.who))


def add_dice(scene: Scene, draft: Draft, line: Line, sure: bool) -> None:
    since = [one for one in scene.talk if one.index > draft.dice[-1].index] if draft.dice else ()
    redone = (line.who, "retracts") in [(one.who, one.act) for one in since]
    if redone:
        draft.dice, draft.rolled_damage = [], 0
    draft.dice.append(line)
    draft.rolled_damage += line.roll.total if line.roll else 0
    note_roll(scene, draft, line, "redone" if redone else "damage", sure)
    _deal(scene, draft, draft.rolled_damage)


def _may_deal(draft: Draft) -> bool:
    use = draft.use
    if draft.kind in STRIKES or use is None or use.ability:
        return draft.kind in STRIKES
    return use.jutsu is None or use.jutsu.damage is not None or use.jutsu.heal is not None


def _dice_fit(scene: Scene, line: Line, draft: Draft) -> tuple[bool, ...]:
    """The signs that these dice are for this move, the weightiest first."""
    assert line.roll
    listed = _listed_dice(draft)
    matches = bool(listed) and tuple(die.sides for die in line.roll.dice)[: len(listed)] == listed
    return (
        line.mentions(draft.name),
        draft.root in scene.exchange,
        not (has_lost(draft) or draft.claimed("miss", line.who)),
        bool(draft.throws) or draft.kind == "support",
        not draft.dice,
        bool(draft.dice) and draft.dice[-1].index == line.index - 1,
        draft.kind in STRIKES,
        matches,
    )


def _listed_dice(draft: Draft) -> tuple[int, ...]:
    return dice_of(draft.jutsu.damage or draft.jutsu.heal).sides if draft.jutsu else ()


def has_lost(draft: Draft) -> bool:
    """Whether a strike seems to have missed."""
    if draft.kind not in STRIKES or not draft.throws:
        return False
    mine, lost = draft.throws[-1], False
    unsaid = _NPC_ADDS if mine.line.dm else _PLAYER_ADDS
    most = mine.total + (0 if mine.told or mine.roll.terms or mine.tie else unsaid)
    for other in (draft.against,) if draft.against else draft.answers:
        if other.throws and not (lost := most < other.throws[-1].total):
            break
    return lost


def victims_of(scene: Scene, draft: Draft) -> list[str]:
    if draft.kind == "support":
        return draft.targets[:1] if draft.jutsu and draft.jutsu.heal else []
    if draft.against:
        return [draft.against.actor]
    if draft.answers:
        mine = draft.throws[-1].total + _PLAYER_ADDS if draft.throws else math.inf
        struck = [one for one in draft.answers if not one.throws or one.throws[-1].total <= mine]
        return [one.actor for one in struck or draft.answers]
    others = [who for who in scene.fighters if scene.player(who) != draft.player]
    return draft.targets or (others if len(others) == 1 else [])


def _deal(scene: Scene, draft: Draft, amount: int) -> None:
    change = amount - (draft.damage or 0)
    # Until it is said, a bonus, a tick or a reduction may yet change it.
    more, less = (6, 3) if draft.damage is None else (0, 0)
    draft.damage = amount
    if draft.kind == "support":
        shift(scene, first(victims_of(scene, draft)) or draft.actor, "hp", 0, change + 4)
        return
    for who in victims_of(scene, draft):
        shift(scene, who, "hp", -change - more, -change + less)


def as_damage(scene: Scene, line: Line, found: Sum) -> Reading | None:
    if found.out_of or found.remaining or found.versus:
        return None
    if found.unit == "hp" and (found.result is not None or found.starts_bare):
        return None
    readings = []
    for draft in filter(_may_deal, scene.recent):
        own = draft.player == line.who
        misfit = _dealt(scene, line, found, draft) if own else _taken(scene, line, found, draft)
        if misfit is not None:
            misfit += 0 if draft.root in scene.exchange else 1.2
            readings.append(Reading(misfit, partial(_note, scene, line, found, draft)))
    return best_of(readings)


def _working(found: Sum, draft: Draft) -> Working:
    start, terms, anchored = _from_dice(found, draft)
    base = start + (sum([term.value for term in terms]) if found.cap is None else found.cap)
    # In "19 crits, so doubled, 14" it is not the 19 that is doubled.
    multiplied = found.multiplied if found.multiplied and found.multiplied < (found.result or 999) else None
    if found.factor or multiplied:
        base = multiplied or base
        value = math.ceil(base * (found.factor or 1)) if found.result is None else found.result
        anchored |= bool(draft.dice) and base in (draft.rolled_damage, draft.damage)
        return Working(value, base or None, terms, anchored)
    anchored |= bool(draft.dice and terms) and found.result == base and not found.starts_bare
    return Working(base if found.result is None else found.result, None, terms, anchored)


def _from_dice(found: Sum, draft: Draft) -> tuple[int, list[Term], bool]:
    """What the sum starts from, what it adds to that, and whether the dice show that start."""
    terms = found.terms
    if not found.starts_bare:
        return draft.rolled_damage if terms or draft.damage is None else draft.damage, terms, False
    rolls = [line.roll for line in draft.dice if line.roll]
    natural = sum(die.value for roll in rolls for die in roll.dice)
    running = 0
    for at, term in enumerate(terms):
        running += term.value
        if rolls and running in (draft.rolled_damage, natural, draft.damage):
            return running, terms[at + 1 :], True
    return terms[0].value, terms[1:], bool(rolls) and terms[0].value == rolls[0].total


def _dealt(scene: Scene, line: Line, found: Sum, draft: Draft) -> float | None:
    """From the one who dealt it."""
    worked = _working(found, draft)
    value, anchored = worked.value, worked.anchored
    if value <= 0 or not _may_be_dealt(found, draft):
        return None
    victims = victims_of(scene, draft) if draft.dice and draft.kind != "support" else []
    counted = victims and all(scene.has_counted(who, draft) for who in victims)
    if counted and not (anchored and found.terms) and not line.says_any("fix", "crit"):
        return None
    if anchored:
        return -0.4 if draft.told else -0.5
    worded = found.unit != "" or found.factor is not None
    if draft.root not in scene.exchange and scene.has_rolled() and (draft.dice or not worded):
        return None
    return (_against_dice if draft.dice else _without_dice)(line, found, draft, value, worded)


def _may_be_dealt(found: Sum, draft: Draft) -> bool:
    # Talk about the multiplier does not multiply again.
    again = draft.before_crit is not None and found.factor is not None and not found.starts_bare
    if found.result is None and (found.added < 0 or again):
        return False
    return found.unit != "hp" or draft.kind == "support"


def _without_dice(line: Line, found: Sum, draft: Draft, value: int, worded: bool) -> float | None:
    if (draft.awaits_roll and not line.dm) or value > _MOST_DEALT or (draft.kind in GUARDS and not worded):
        return None
    strain = 1 if worded else 3.2 + bool(_listed_dice(draft)) + bool(found.terms)
    return strain + 2 * has_lost(draft) + draft.told


def _against_dice(line: Line, found: Sum, draft: Draft, value: int, worded: bool) -> float | None:
    rolled = draft.rolled_damage
    lowest = 1 if worded else rolled - _MOST_REDUCED
    if not lowest <= value <= 2 * (rolled + _MOST_ADDED):
        return None
    crit = "crit" in line.says or (bool(draft.throws) and draft.throws[0].natural >= 19)
    unusual = value < rolled or value > (rolled + 14) * (1 + crit)
    retold = draft.told and value != draft.damage and not crit and "fix" not in line.says
    strain = 0.2 * retold if worded else 1 + 2.6 * retold
    return strain + 2.5 * unusual + abs(value - rolled) / 100


def _taken(scene: Scene, line: Line, found: Sum, draft: Draft) -> float | None:
    """From the victim or a DM."""
    value = abs(found.value)
    worded = found.unit != "" or (found.value < 0 and found.result is None)
    if draft.damage is not None and 0 <= draft.damage - value <= _MOST_REDUCED:
        misfit = 0.8 if worded else 1.3 if value == draft.damage else 2.2
    elif (worded or _is_given_out(scene, line, draft)) and not has_lost(draft):
        misfit = 1.5 if draft.damage is None else 2.5
    else:
        return None
    return misfit if value and _may_be_taken(scene, line, found, draft) else None


def _may_be_taken(scene: Scene, line: Line, found: Sum, draft: Draft) -> bool:
    if draft.kind == "support" or (draft.awaits_roll and not draft.dice):
        return False
    if draft.actor in scene.cast.called(found.about):
        return False
    return line.dm or any(scene.player(who) == line.who for who in victims_of(scene, draft))


def _victims_named(scene: Scene, found: Sum, draft: Draft) -> list[str]:
    return [who for who in scene.cast.called(found.about) if who in scene.fighters and who != draft.actor]


def _is_given_out(scene: Scene, line: Line, draft: Draft) -> bool:
    """A DM who speaks and rolls as an NPC gives its damage under their own name."""
    unlisted = line.dm and draft.actor not in scene.sheets.characters
    return unlisted and draft.damage is None and draft in scene.exchange and draft.is_met


def _note(scene: Scene, line: Line, found: Sum, draft: Draft, clear: bool) -> None:
    own = draft.player == line.who
    worked = _working(found, draft) if own else Working(abs(found.value), None, [], False)
    known = KnownWords(scene, line, draft)
    crit = worked.value > draft.rolled_damage and _is_of_a_crit(line, found)
    clear &= not scene.has_moved_on(draft)
    fresh = clear and (not draft.told or crit or worked.value == draft.damage or "fix" in line.says)
    plain = (crit or _is_worded(line, found, draft)) and not foreign_words(found.clause, known)
    before = _before_crit(worked, draft) if crit and own else worked.before
    explains = worked.value != draft.damage and scene.only_explains(line, draft.told)
    fact = Damage(
        *origin(line, (worked.anchored or (fresh and plain)) and not explains, found.span),
        move=draft.number,
        value=worked.value,
        shares=shares_of(scene, draft, worked.terms),
        parts=None if crit else _parts(found, worked),
        lone=fresh and is_lone(found.clause, known),
        multiplied=before is not None or (own and found.factor is not None),
        before_crit=before,
        victim=_victim(scene, line, found, draft),
    )
    _record(scene, line, draft, fact)


def _parts(found: Sum, worked: Working) -> int | None:
    return found.added if found.is_worked_out and sum(term.value for term in worked.terms) != 0 else None


def _before_crit(worked: Working, draft: Draft) -> int | None:
    """As the sum gives it, or else as its player gave it earlier."""
    if worked.before is None and draft.told and draft.damage and draft.damage < worked.value:
        return draft.before_crit or draft.damage
    return worked.before


def _victim(scene: Scene, line: Line, found: Sum, draft: Draft) -> str | None:
    speaker = None if line.dm or draft.player == line.who else line.who
    return first(_victims_named(scene, found, draft)) or speaker


def _record(scene: Scene, line: Line, draft: Draft, fact: Damage) -> None:
    scene.facts.append(fact)
    if draft.player == line.who:
        draft.told = True
        draft.before_crit = fact.before_crit or draft.before_crit
        _deal(scene, draft, fact.value)
    elif draft.damage is None:
        if _is_given_out(scene, line, draft):
            scene.voiced.add(draft.actor)
        _deal(scene, draft, fact.value)


def _is_of_a_crit(line: Line, found: Sum) -> bool:
    return "crit" in found.clause.cues or ("crit" in line.says and not found.terms)


def _is_worded(line: Line, found: Sum, draft: Draft) -> bool:
    summed = found.terms and not any(one.roll and one.roll.terms for one in draft.dice)
    return bool(found.unit or found.factor or (summed and not is_chatty(line, found)))


def was_hurt(scene: Scene, who: str) -> bool:
    """Whether something has just landed on them, as far as can be told."""
    for one in scene.recent:
        landed = one.damage or (one.kind in STRIKES and one.throws and not has_lost(one))
        if landed and who in victims_of(scene, one):
            return gauge_of(scene, who, "hp") != (0, 0)
    return False
