"""Reads what is said of lasting effects: how long they last, what they tick for, and how a stun is broken."""

from adjudicator.reader.drafts import Draft, Use
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import Reading, is_plain
from adjudicator.reader.numbers.damage import has_lost, victims_of
from adjudicator.reader.numbers.gauges import shift
from adjudicator.reader.numbers.shares import KnownWords, shares_of, stats_in
from adjudicator.reader.scene import Scene, first, origin
from adjudicator.scoresheet import STRIKES, Effect, Lasts, Resisted, Ticked
from parser.language.clauses import Clause
from parser.language.lexicon import core_of
from parser.language.sums import Sum

_CUES: dict[str, Effect] = {"stun": "stun", "tick": "dot", "penalty": "penalty"}
_DRAINS = frozenset(("dmg", "damage", "drain"))
_LARGEST_TICK = 20


def _effects_of(draft: Draft) -> list[Effect]:
    return [effect for effect in _CUES.values() if draft.jutsu and getattr(draft.jutsu, effect)]


def as_duration(scene: Scene, line: Line, found: Sum) -> Reading | None:
    moves = scene.moves if line.dm else [one for one in scene.current(line.who) if one.use]
    strikes = [one for one in moves if one.kind in STRIKES and not (line.dm and one.jutsu)]
    if not strikes:
        return None
    draft = max(strikes, key=lambda one: (not has_lost(one), bool(_effects_of(one))))
    sure = is_plain(found.clause, KnownWords(scene, line, draft), slack=1)
    if found.unit == "rounds":
        return _as_rounds(scene, line, found, draft, sure)
    fact = Resisted(*origin(line, sure, found.span), move=draft.number, dc=found.value, stats=stats_in(line))

    def note(_: bool) -> None:
        scene.facts.append(fact)
        scene.held.update(dict.fromkeys(victims_of(scene, draft), draft))

    return Reading(0, note)


def _as_rounds(scene: Scene, line: Line, found: Sum, draft: Draft, sure: bool) -> Reading | None:
    near = [effect for cue, effect in _CUES.items() if cue in found.clause.cues]
    said = [effect for cue, effect in _CUES.items() if cue in line.says]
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
    lasts = Lasts(*fact, move=draft.number, value=rounds, effect=effect)
    draft.lingers |= effect == "dot"
    return Reading(0, lambda _: scene.facts.append(lasts))


def as_tick(scene: Scene, line: Line, found: Sum) -> Reading | None:
    value = _tick_in(found)
    if value is None:
        return None
    clauses = line.said.clauses
    before = clauses[max(clauses.index(found.clause) - 1, 0)]
    cued = _is_cued(line, found.clause, before)
    draft = _ticking(scene, line, (*before.words, *found.clause.words), cued)
    if draft is None:
        return None
    landing = draft.root in scene.exchange
    is_the_hit = draft.dice and (found.starts_bare or (not draft.told and found.value >= draft.rolled_damage))
    if landing and found.unit != "tick" and is_the_hit:
        return None
    misfit = -0.2 if landing else -0.7
    return Reading(misfit if cued else 0.9, lambda _: _note_tick(scene, line, found, draft, value, cued))


def _is_cued(line: Line, clause: Clause, before: Clause) -> bool:
    """It speaks of a tick or of rounds, or the clause before speaks of a tick and gives no number."""
    if "tick" in clause.cues:
        return True
    if "tick" in before.cues and not any(one.clause is before for one in line.said.sums):
        return True
    return "stun" not in clause.cues and any(
        one.unit == "rounds" and one.clause is clause for one in line.said.sums
    )


def _tick_in(found: Sum) -> int | None:
    words = found.clause.words
    undrained = found.unit == "cp" and _DRAINS.isdisjoint(words)
    left = found.remaining or found.out_of or ("left" in words and not found.unit)
    if left or found.versus or undrained:
        return None
    value = abs(found.value) * (found.factor if found.factor and found.result is None else 1)
    return int(value + 0.5) if 0 < value <= _LARGEST_TICK else None


def _ticking(scene: Scene, line: Line, words: tuple[str, ...], cued: bool) -> Draft | None:
    """The lasting effect that is meant: the one named, or else the latest."""
    lasting = [one for one in scene.own.get(line.who, ()) if one.use and _may_tick(one, one.use, cued)]
    if not lasting:
        return None
    named = [one for one in lasting if not set(core_of(one.name)).isdisjoint(words)]
    settling = [one for one in lasting if one.root in scene.exchange and one.throws and _lingers(one)]
    if named or settling:
        return (named or settling)[-1]
    return max(reversed(lasting), key=_lingers) if cued else None


def _may_tick(draft: Draft, use: Use, cued: bool) -> bool:
    may_last = use.lasting or (cued and use.jutsu is None and draft.kind != "defense")
    return (draft.lingers or (may_last and not has_lost(draft))) and not draft.void


def _lingers(draft: Draft) -> bool:
    return draft.lingers or (draft.use is not None and draft.use.lasting)


def _note_tick(scene: Scene, line: Line, found: Sum, draft: Draft, value: int, cued: bool) -> None:
    draft.lingers, scene.last_tick = True, line.index
    slack = 3 if found.unit == "tick" else 1
    sure = (cued or bool(found.unit)) and is_plain(found.clause, KnownWords(scene, line, draft), slack)
    shares = shares_of(scene, draft, found.terms[1:]) if found.starts_bare else ()
    said, multiplied = origin(line, sure, found.span), found.factor is not None
    scene.facts.append(Ticked(*said, move=draft.number, value=value, shares=shares, multiplied=multiplied))
    if draft.kind in STRIKES:
        for who in victims_of(scene, draft):
            shift(scene, who, "hp", -value, 0)
