"""Signs that a message is missing from a turn, or was misread."""

from collections.abc import Iterator

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Turn
from adjudicator.rosters.amounts import dice_of
from adjudicator.rules.kit.faults import Fault
from adjudicator.scoresheet import GUARDS, STRIKES, Rolled, Unread


def cracks_in(trace: Trace, turn: Turn, fault: Fault | None) -> Iterator[str]:
    """What the fault itself cites is no sign of anything else."""
    for one in trace.facts(Unread, turn.start, turn.end):
        stranger = trace.scoresheet.accounts and one.who not in trace.sheets.characters
        if one.what == "roll" and (one.who in trace.players or stranger):
            yield f"{one.who}'s roll on line {one.place.line} could not be placed"
    own = {one.declared.move for action in turn.moves for one in (action, *action.answers)}
    for rolled in trace.facts(Rolled, turn.start, turn.end):
        if not rolled.hard and rolled.move not in own:
            yield f"{rolled.who}'s roll on line {rolled.place.line} may be for a move that is not in the log"
    for move in (one for action in turn.moves for one in (action, *action.answers)):
        if (
            not move.void
            and move.player not in trace.scoresheet.dms
            and (crack := _crack(trace, move, fault))
        ):
            yield (
                f"{crack} {move.actor}'s {move.kind} on line {move.declared.place.line}, "
                "so a message may be missing"
            )


def _crack(trace: Trace, move: Move, fault: Fault | None) -> str | None:
    cited = (fault.at, *fault.facts, fault.corrected) if fault else ()
    if any(throw.rolled.role == "again" and throw.rolled not in cited for throw in move.throws):
        return "there is a further roll for"
    if any(not throw.rolled.hard and throw.rolled.index > trace.turn_of[move].end for throw in move.throws):
        return "no roll was found in time for"
    if move.kind in STRIKES and not (move.declared.emotes or move.named or move.declared.basic):
        return "no emote was found for"
    if trace.turn_of[move] is trace.turns[-1] and not _is_settled(move):
        return None
    if move.kind in STRIKES:
        return _crack_in_strike(trace, move, fault)
    unrolled = move.kind in GUARDS and not any(one.throws for one in move.root.answers)
    unrolled |= move.kind == "cover" and not move.throws and not (fault and fault.move is move)
    return "no roll was found for" if unrolled and move.root.throws else None


def _is_settled(move: Move) -> bool:
    return any(one.dice or one.damages for one in (move.root, *move.root.answers))


def _crack_in_strike(trace: Trace, move: Move, fault: Fault | None) -> str | None:
    if not move.throws:
        return "no roll was found for"
    if move.claim("counter-announced", move.player):
        return "it is called a counter, but no attack was found before"
    beside = [one for one in trace.turn_of[move].made_with(move) if one in trace.clashes]
    against_npc = bool(trace.scoresheet.dms) and trace.victims[move].keys().isdisjoint(trace.players)
    ignored = fault is not None and move is fault.move and not move.answers and move is trace.actions[0]
    if move not in trace.clashes and not (beside or against_npc or ignored):
        return "no roll was found against"
    summed = not move.named and any(one.parts is not None for one in move.damages)
    rolled = bool(dice_of(move.jutsu.damage).sides) if move.jutsu else summed
    return "no damage roll was found for" if rolled and move.damages and not move.dice else None


def is_cracked(trace: Trace, turn: Turn) -> bool:
    return next(cracks_in(trace, turn, None), None) is not None


def is_irregular(turn: Turn) -> bool:
    """Whether somebody's turn seems to be missing before it or within it."""
    return (bool(turn.passed_over) and not turn.made_up) or len(turn.actions()) > 1 + bool(turn.stack)
