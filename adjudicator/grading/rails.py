"""Finds the stretches where the replay has lost the thread, so that they accuse nobody."""

from collections import Counter

from adjudicator.grading.cracks import Cracks, is_overfull
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Turn
from adjudicator.rules.kit.faults import Fault
from adjudicator.scoresheet import Rolled, Unread

# So many faults in one turn are far likelier a misreading than a cheat.
_SPRAY = 4
_SPRAY_BESIDE_LOST_ROLL = 2
_MOST_UNPLACED = 0.35


def derailed_turns(trace: Trace, faults: list[Fault]) -> list[Turn]:
    by_turn: dict[Turn, list[Fault]] = {}
    for fault in faults:
        if turn := trace.turn_at(fault.at.index):
            by_turn.setdefault(turn, []).append(fault)
    return [turn for turn, found in by_turn.items() if len(found) > 1 and _makes_no_sense(trace, turn, found)]


def _makes_no_sense(trace: Trace, turn: Turn, faults: list[Fault]) -> bool:
    unread = trace.facts(Unread, turn.start, turn.end)
    lost = any(one.what == "roll" and one.who in trace.players for one in unread)
    accused = {(fault.at.index, fault.actor) for fault in faults}
    both_sides = len(accused) > len({index for index, _ in accused})
    return both_sides or len(faults) >= (_SPRAY_BESIDE_LOST_ROLL if lost else _SPRAY)


def onlookers_in(trace: Trace) -> set[str]:
    """Those whose one move is an attack in mid-fight that comes to nothing."""
    moves = Counter([move.player for move in trace.moves])
    lone = [move for move in trace.actions[1:] if moves[move.player] == 1 and move.kind == "attack"]
    return {move.player for move in lone if not (move.deals or move.player in trace.initiatives)}


def other_game(trace: Trace, cracks: Cracks) -> str | None:
    """Why the whole fight may have been misread, or not be under these rules at all."""
    if trace.scoresheet.tangled:
        return "two fights may be going on side by side, and it is not clear who is fighting whom"
    lost = len([one for one in trace.facts(Unread) if one.what == "roll" and one.who in trace.fighters])
    if lost > _MOST_UNPLACED * (lost + len(trace.facts(Rolled))):
        return "too many of this fight's rolls could not be placed"
    broken = [
        turn
        for turn in trace.turns
        if turn in cracks.by_turn or (turn.passed_over and not turn.made_up) or is_overfull(turn)
    ]
    if len(broken) > max(2, _MOST_UNPLACED * len(trace.turns)):
        return "too many of this fight's turns could not be followed"
    return None
