"""Questions about the play that several rules ask."""

from collections.abc import Sequence

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.scoresheet import Act, Claimed, Rolled, Said, Topic


def was_made(move: Move) -> bool:
    """One that was withdrawn was made all the same, and one that was swapped out was not."""
    return not move.void or move.claim("withdrawn") is not None


def withdrawn_down_to(moves: Sequence[Move], limit: int) -> Claimed | None:
    """The withdrawal that brought them within the limit."""
    withdrawn = [claim for move in moves if (claim := move.claim("withdrawn"))]
    return withdrawn[-1] if len(moves) - len(withdrawn) <= limit else None


def first_roll(move: Move) -> Rolled | None:
    return move.throw.rolled if move.throw else None


def first_word(move: Move) -> int:
    """The index at which it was first emoted or declared."""
    return min((move.index, *(place.index for place in move.declared.emotes)))


def who_spoke_of(trace: Trace, topic: Topic, start: int, end: int) -> set[str]:
    return {one.who for one in trace.facts(Said, start, end) if topic in one.topics}


def has_said(trace: Trace, who: str, act: Act, start: int, end: int) -> bool:
    return any(one.who == who and one.act == act for one in trace.facts(Said, start, end))
