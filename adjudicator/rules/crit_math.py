"""A crit multiplies by no more than the ruleset says."""

from adjudicator.replay.damage import Blow, Breakdown, is_crit
from adjudicator.replay.effects import listed_rounds, multiplied
from adjudicator.replay.impact import Impact, of_damage
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from adjudicator.rosters.index import is_full
from adjudicator.rules.kit.faults import Fault, Found, Premise, Rule, breach
from adjudicator.rules.kit.premises import buffs_are_listed, entry_says_all, sheet_lists_all, unlisted
from adjudicator.scoresheet import STRIKES, Damage


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if (
            move.kind in STRIKES
            and move.throws
            and (
                move.claim("crit")
                or is_crit(move, trace.options)
                or any(one.multiplied for one in move.damages)
            )
        ):
            yield from _damage(trace, move)
            yield from _rounds(trace, move)


def _base(found: Breakdown, blow: Blow) -> int:
    """What was multiplied: as the player gave it, or else the most that it can have been."""
    told = isinstance(blow.fact, Damage) and (blow.fact.before_crit or blow.fact.shares)
    return blow.base if told else found.own + found.allowed


def _damage(trace: Trace, move: Move) -> Found:
    found, options = trace.breakdowns.get(move), trace.options
    if found is None or not (move.dice or move.jutsu or any(one.before_crit for one in move.damages)):
        return
    yield from unlisted([move], "damage")
    blows = [one for one in found.blows if one.critical]
    for blow, fixed in breach(blows, lambda one: one.total > multiplied(_base(found, one), options)):
        base = _base(found, blow)
        legal, factor = multiplied(base, options), f"{options.crit_multiplier:g}"
        told = isinstance(blow.fact, Damage) and blow.fact.before_crit is not None
        bounded = blow.total > multiplied(found.own + found.allowed, options)
        yield Fault(
            actor=move.player,
            at=blow.fact,
            facts=[move.throws[0].rolled, *move.dice],
            premises=[
                Premise(
                    "a bonus that was not stated may account for it",
                    bounded or not is_full(move.sheet) or (told and any(one.shares for one in found.blows)),
                )
            ]
            + (
                []
                if told
                else [
                    entry_says_all(move, "deal more", about=["damage"]),
                    buffs_are_listed(trace, move),
                    sheet_lists_all(trace, move.actor, "a bonus that was not stated may account for it"),
                ]
            ),
            move=move,
            legal=legal,
            corrected=fixed.fact if fixed else None,
            arithmetic=Arithmetic(
                [Part("damage", base), Part("added by the crit", blow.total - base)],
                blow.total,
                legal,
                f"{base} × {factor}",
            ),
            impact=of_damage(trace, move, blow.total, legal),
            message=f"{move.actor}'s crit on {base} damage is {legal}, not {blow.total}.",
        )


def _rounds(trace: Trace, move: Move) -> Found:
    carried = trace.effects.landed_on_another(move)
    for effect, listed in (
        listed_rounds(move).items() if trace.options.crit_extends_effects and not carried else ()
    ):
        legal = multiplied(listed, trace.options)
        for said, fixed in breach(move.rounds_said(effect), lambda one: one.value > legal):
            name = "DoT" if effect == "dot" else effect
            yield Fault(
                actor=move.player,
                at=said,
                facts=[*move.facts, move.throws[0].rolled],
                premises=[entry_says_all(move, about=["effect"])],
                move=move,
                legal=legal,
                corrected=fixed,
                arithmetic=Arithmetic(
                    [Part("rounds claimed", said.value)],
                    said.value,
                    legal,
                    f"{listed} × {trace.options.crit_multiplier:g}, rounded up",
                ),
                impact=Impact(f"The {name} lasts {legal} rounds, not {said.value}.", uncounted=True),
                message=f"{move.actor}'s crit made a {listed}-round {name} last {said.value} rounds. "
                f"It gives {legal}.",
            )


RULE = Rule("crit-math", check, topics=("crit",), yields_to=("false-crit",))
