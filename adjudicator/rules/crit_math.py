"""A crit multiplies by no more than the ruleset says."""

from adjudicator.replay.damage import Blow, Breakdown, is_crit
from adjudicator.replay.effects import listed_rounds, multiplied
from adjudicator.replay.impact import of_damage
from adjudicator.report import Arithmetic, Part
from adjudicator.rosters.index import is_full
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, breach, gaps, rule
from adjudicator.rules.kit.premises import buffs_are_listed, damage_is_listed, entry_says_all, sheet_lists_all
from adjudicator.rules.kit.sums import one_figure
from adjudicator.scoresheet import Damage

_UNSTATED = "a bonus that was not stated may account for it"


@rule("crit-math", topics=["crit"], yields_to=["false-crit"])
def check(trace: Trace) -> Found:
    for move in trace.rolled_strikes:
        if not (move.deals or move.lasts):
            continue
        if is_crit(move, trace.options) or move.claim("crit") or any(one.multiplied for one in move.damages):
            yield from _damage(trace, move)
            if trace.options.crit_extends_effects and move not in trace.effects.landed_on_another:
                yield from _rounds(trace, move)


def _base(found: Breakdown, blow: Blow) -> int:
    """What was multiplied: as the player gave it, or else the most that it can have been."""
    told = isinstance(blow.fact, Damage) and (blow.fact.before_crit or blow.fact.shares)
    return blow.base if told else found.own + found.allowed


def _damage(trace: Trace, move: Move) -> Found:
    found, options = trace.breakdowns.get(move), trace.options
    if found is None or not (move.dice or move.jutsu):
        return
    yield from gaps.unlisted([move], "damage")
    blows = [one for one in found.blows if one.critical]
    for blow, fixed in breach(blows, lambda one: one.total > multiplied(_base(found, one), options)):
        base = _base(found, blow)
        legal = multiplied(base, options)
        message = f"{move.actor}'s crit on {base} damage is {legal}, not {blow.total}."
        fault = Fault(move, blow.fact, message, legal, fixed.fact if fixed else None)
        parts = [Part("damage", base), Part("added by the crit", blow.total - base)]
        fault.arithmetic = Arithmetic(parts, blow.total, legal, f"{base} × {options.crit_multiplier:g}")
        fault.impact = of_damage(trace, move, blow.total, legal)
        fault.cite(move.throws[0].rolled, *move.dice)
        _doubt_the_base(trace, fault, move, blow)
        yield fault


def _doubt_the_base(trace: Trace, fault: Fault, move: Move, blow: Blow) -> None:
    found = trace.breakdowns[move]
    told = isinstance(blow.fact, Damage) and blow.fact.before_crit is not None
    if is_full(move.sheet) and blow.total <= multiplied(found.own + found.allowed, trace.options):
        fault.doubt(_UNSTATED, unless=told and any(one.shares for one in found.blows))
    if not told:
        fault.assume(damage_is_listed(move), entry_says_all(move, "deal more", about=["damage"]))
        fault.assume(buffs_are_listed(trace, move), sheet_lists_all(trace, move.actor, _UNSTATED))


def _rounds(trace: Trace, move: Move) -> Found:
    for effect, listed in listed_rounds(move).items():
        legal, name = multiplied(listed, trace.options), "DoT" if effect == "dot" else effect
        for said, fixed in breach(move.rounds_said(effect), lambda one: one.value > legal):
            made = f"{move.actor}'s crit made a {listed}-round {name} last {said.value} rounds"
            fault = Fault(move, said, f"{made}. It gives {legal}.", legal, fixed)
            label = f"{listed} × {trace.options.crit_multiplier:g}, rounded up"
            fault.arithmetic = one_figure("rounds claimed", said.value, legal, label)
            fault.impact = Impact(f"The {name} lasts {legal} rounds, not {said.value}.", uncounted=True)
            fault.go_by(move, about=["effect"])
            fault.cite(move.throws[0].rolled)
            yield fault
