"""How much of a fight was followed, and what was not."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from adjudicator.grading.grader import Verdict
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Turn
from adjudicator.report import Coverage, Unplaced
from adjudicator.scoresheet import STRIKES, InitiativeRolled, Rolled, Unread

_WHY = {
    "roll": "it fits no action",
    "accident": "the dice bag seems to have rolled by itself, or the line is doubled",
}


def coverage_of(trace: Trace, verdict: Verdict) -> Coverage:
    misread = (trace.turn_near(one.fault.at.index) for one in verdict.far_fetched)
    derailed = dict.fromkeys((*verdict.derailed, *misread))
    made = [one for one in trace.actions if not one.void]
    followed = [one for one in made if trace.turn_of[one] not in derailed]
    left_out, unrolled = _left_out(trace), _unrolled(trace, followed)
    placed = len(trace.facts(Rolled)) + len(trace.facts(InitiativeRolled))
    unplaced = [*left_out, *unrolled, *(_lost(trace, turn) for turn in derailed)]
    return Coverage(
        rolls=placed + len(left_out),
        rolls_placed=placed - sum(len(trace.facts(Rolled, turn.start, turn.end)) for turn in derailed),
        actions=len(made),
        actions_placed=len(followed) - len(unrolled),
        unplaced=sorted(unplaced, key=lambda one: one.line),
    )


def _left_out(trace: Trace) -> list[Unplaced]:
    rollers = {*trace.fighters, *(move.player for move in trace.moves)}
    return [
        Unplaced(one.place.line, "roll", f"{one.who}'s roll was left out: {_WHY[one.what]}.")
        for one in trace.facts(Unread)
        if one.what in _WHY and one.who in rollers
    ]


def _unrolled(trace: Trace, actions: list[Move]) -> list[Unplaced]:
    return [
        Unplaced(move.declared.place.line, "action", f"No roll was found for {move.actor}'s attack.")
        for move in actions
        if move.kind in STRIKES and not move.throws and move.player not in trace.dms
        if trace.turn_of[move] is not trace.turns[-1]
    ]


def _lost(trace: Trace, turn: Turn) -> Unplaced:
    facts, index = trace.scoresheet.facts, attrgetter("index")
    within = facts[bisect_left(facts, turn.start, key=index) : bisect_right(facts, turn.end, key=index)]
    lines = [fact.place.line for fact in within]
    why = f"Could not follow lines {min(lines)} to {max(lines)}, so a fault there may have been missed."
    return Unplaced(min(lines), "action", why)
