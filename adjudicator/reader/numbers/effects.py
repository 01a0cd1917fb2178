"""Reads what is said of lasting effects: how long they last, what they tick for, and how a stun is broken."""

from adjudicator.reader.drafts import Draft
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import Reading, is_plain
from adjudicator.reader.numbers.damage import has_lost, victims_of
from adjudicator.reader.numbers.gauges import shift
from adjudicator.reader.numbers.shares import known_words, shares_of, stats_in
from adjudicator.reader.scene import Scene, first, origin
from adjudicator.scoresheet import STRIKES, Effect, Lasts, Resisted, Ticked
from parser.language.lexicon import core_of
from parser.language.sums import Sum

_CUES: dict[str, Effect] = {"stun": "stun", "tick": "dot", "penalty": "penalty"}
_LARGEST_TICK = 20


def _effects_of(draft: Draft) -> list[Effect]:
    return [effect for effect in _CUES.values() if draft.jutsu and getattr(draft.jutsu, effect)]


def as_duration(scene: Scene, line: Line, found: Sum) -> Reading | None:
    if found.unit not in ("dc", "rounds"):
        return None
    moves = scene.current() if line.dm else [one for one in scene.current(line.who) if one.use]
    strikes = [one for one in moves if one.kind in STRIKES and not (line.dm and one.jutsu)]
    if not strikes:
        return None
    draft = max(strikes, key=lambda one: (not has_lost(one), bool(_effects_of(one))))
    sure = is_plain(found.clause, known_words(scene, line, draft), slack=1)
    if found.unit == "rounds":
        return _as_rounds(scene, line, found, draft, sure)
    fact = Resisted(**origin(line, sure, found.span), move=draft.number, dc=found.value, stats=stats_in(line))

    def note(_: bool) -> None:
        scene.facts.append(fact)
        scene.held.update(dict.fromkeys(victims_of(scene, draft), draft))

    return Reading(0, note)


def _as_rounds(scene: Scene, line: Line, found: Sum, draft: Draft, sure: bool) -> Reading | None:
    near = [effect for cue, effect in _CUES.items() if cue in found.clause.cues]
    said = [effect for cue, effect in _CUES.items() if line.says(cue)]
    listed = _effects_of(draft)
    effect = first(one for one in (*near, *said, *listed) if one in listed or not draft.jutsu)
    if effect is None:
        return None
    crowded = sum(one.unit == "rounds" for one in line.said.sums) > max(len(listed), 1)
    sure &= not crowded or found is line.said.sums[-1]
    sure &= "left" not in found.clause.words and (len(listed) < 2 or bool(near))
    # "Two more rounds" of a DoT come after the one in which it lands.
    further = effect == "dot" and not {"more", "next"}.isdisjoint(found.clause.words)
    rounds = found.value + (1 if further and scene.options.landing_counts_as_round else 0)
    fact = origin(line, sure and not further, found.span)
    lasts = Lasts(**fact, move=draft.number, value=rounds, effect=effect)
    draft.lingers |= effect == "dot"
    return Reading(0, lambda _: scene.facts.append(lasts))


def as_tick(scene: Scene, line: Line, found: Sum) -> Reading | None:
    value, clause = _tick_in(found), found.clause
    if value is None:
        return None
    before = line.said.clauses[: line.said.clauses.index(clause) + 1][-2:]
    lasting = any(one.unit == "rounds" and one.clause is clause for one in line.said.sums)
    cued = "tick" in clause.cues or (lasting and "stun" not in clause.cues)
    # The clause before may speak of the tick and give no number.
    near = cued or ("tick" in before[0].cues and not any(one.clause is before[0] for one in line.said.sums))
    draft = _ticking(scene, line, {word for one in before for word in one.words}, near)
    if draft is None:
        return None
    landing = draft.root in scene.exchange
    is_the_hit = draft.dice and (found.starts_bare or (not draft.told and found.value >= draft.rolled_damage))
    if landing and found.unit != "tick" and is_the_hit:
        return None
    misfit = -0.2 if landing else -0.7
    return Reading(misfit if near else 0.9, lambda _: _note_tick(scene, line, found, draft, value, near))


def _tick_in(found: Sum) -> int | None:
    words = found.clause.words
    drained = found.unit == "cp" and not {"dmg", "damage", "drain"}.isdisjoint(words)
    left = found.remaining or found.out_of or ("left" in words and not found.unit)
    if left or found.versus or not (found.unit in ("", "damage", "heal", "tick") or drained):
        return None
    value = abs(found.value) * (found.factor if found.factor and found.result is None else 1)
    return int(value + 0.5) if 0 < value <= _LARGEST_TICK else None


def _ticking(scene: Scene, line: Line, words: set[str], cued: bool) -> Draft | None:
    """The lasting effect that is meant: the one named, or else the latest."""
    lasting = [one for one in scene.own.get(line.who, ()) if _may_tick(one, cued)]
    named = [one for one in lasting if not words.isdisjoint(core_of(one.name))]
    settling = [one for one in lasting if one.root in scene.exchange and one.throws and _lingers(one)]
    if named or settling:
        return (named or settling)[-1]
    return max(reversed(lasting), key=_lingers, default=None) if cued else None


def _may_tick(draft: Draft, cued: bool) -> bool:
    lasting = _lingers(draft) or (cued and draft.jutsu is None and draft.kind != "defense")
    return lasting and draft.use is not None and not draft.void and (draft.lingers or not has_lost(draft))


def _lingers(draft: Draft) -> bool:
    jutsu = draft.jutsu
    return draft.lingers or (jutsu is not None and bool(jutsu.dot or (jutsu.heal and jutsu.rounds)))


def _note_tick(scene: Scene, line: Line, found: Sum, draft: Draft, value: int, cued: bool) -> None:
    draft.lingers, draft.ticked = True, line.index
    slack = 3 if found.unit == "tick" else 1
    sure = (cued or bool(found.unit)) and is_plain(found.clause, known_words(scene, line, draft), slack)
    shares = shares_of(scene, draft, found.terms[1:]) if found.starts_bare else ()
    said, multiplied = origin(line, sure, found.span), found.factor is not None
    scene.facts.append(Ticked(**said, move=draft.number, value=value, shares=shares, multiplied=multiplied))
    if draft.kind in STRIKES:
        for who in victims_of(scene, draft):
            shift(scene, who, "hp", -value, 0)
