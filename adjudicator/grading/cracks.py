"""Signs that a message is missing from a turn, or was misread."""

from collections.abc import Iterator

from adjudicator.grading.doubts import Doubt
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Turn
from adjudicator.rosters.amounts import dice_of
from adjudicator.rules.kit.faults import Fault
from adjudicator.rules.kit.matters import LOST_MESSAGE
from adjudicator.scoresheet import GUARDS, STRIKES, Rolled, Unread

_MOST_MOVES = 50


def cracks_in(trace: Trace, turn: Turn, fault: Fault | None) -> Iterator[Doubt]:
    """What the fault itself cites is no sign of anything else."""
    return _cracks(trace, turn, fault) if is_cracked(trace, turn) else iter(())


def is_cracked(trace: Trace, turn: Turn) -> bool:
    if turn not in trace.cracked:
        trace.cracked[turn] = next(_cracks(trace, turn, None), None) is not None
    return trace.cracked[turn]


def _cracks(trace: Trace, turn: Turn, fault: Fault | None) -> Iterator[Doubt]:
    if len(turn.moves) > _MOST_MOVES or any(len(one.answers) > _MOST_MOVES for one in turn.moves):
        yield Doubt("crack", "this turn has too many moves to be one turn")
        return
    for one in trace.facts(Unread, turn.start, turn.end):
        stranger = trace.scoresheet.accounts and one.who not in trace.sheets.characters
        if one.what == "roll" and (one.who in trace.players or stranger):
            yield Doubt("crack", f"{one.who}'s roll on line {one.place.line} could not be placed")
    moves = turn.moves_and_answers()
    own = {move.declared.move for move in moves}
    for rolled in trace.facts(Rolled, turn.start, turn.end):
        if not rolled.hard and rolled.move not in own:
            roll = f"{rolled.who}'s roll on line {rolled.place.line}"
            yield Doubt("crack", f"{roll} may be for a move that is not in the log")
    for move in moves:
        if not move.void and move.player not in trace.dms and (crack := _crack(trace, move, fault)):
            where = f"{move.actor}'s {move.kind} on line {move.declared.place.line}"
            yield Doubt("crack", f"{crack} {where}, so a message may be missing", matter=LOST_MESSAGE)


def _crack(trace: Trace, move: Move, fault: Fault | None) -> str | None:
    cited = (fault.at, *fault.facts, fault.corrected) if fault else ()
    turn, rolls = trace.turn_of[move], [throw.rolled for throw in move.throws]
    if any(rolled.role == "again" and rolled not in cited for rolled in rolls):
        return "there is a further roll for"
    if any(not rolled.hard and rolled.index > turn.end for rolled in rolls):
        return "no roll was found in time for"
    if move.kind in STRIKES and not (move.declared.emotes or move.named or move.declared.basic):
        return "no emote was found for"
    if turn is trace.turns[-1] and not any(one.deals for one in move.exchange):
        # The log may end before its rolls.
        return None
    if _lacks_roll(move):
        return "no roll was found for"
    return _crack_in_strike(trace, move) if move.kind in STRIKES else None


def _lacks_roll(move: Move) -> bool:
    if move.throws or move.kind not in GUARDS:
        return not move.throws and move.kind in STRIKES
    # Another's defense does not stand in for a cover's own roll.
    met = move.kind != "cover" and any(one.throws for one in move.root.answers)
    return bool(move.root.throws) and not met


def _crack_in_strike(trace: Trace, move: Move) -> str | None:
    if move.claim("counter-announced", move.player):
        return "it is called a counter, but no attack was found before"
    met = any(one in trace.clashes for one in (move, *trace.turn_of[move].made_with(move)))
    against_npc = bool(trace.dms) and trace.victims[move].keys().isdisjoint(trace.players)
    if not (met or against_npc):
        return "no roll was found against"
    return "no damage roll was found for" if move.damages and not move.dice and _takes_dice(move) else None


def _takes_dice(move: Move) -> bool:
    if move.jutsu:
        return bool(dice_of(move.jutsu.damage).sides)
    return not move.named and any(one.parts is not None for one in move.damages)


def is_irregular(turn: Turn) -> bool:
    """Whether somebody's turn seems to be missing before it or within it."""
    return (bool(turn.passed_over) and not turn.made_up) or len(turn.actions()) > 1 + bool(turn.stack)
