"""What a rule is, and what it reports. A rule cites its facts; the grader decides what they prove."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct

from adjudicator.replay.impact import Impact
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, MissingFact, Part
from adjudicator.scoresheet import Fact, Share, Topic

Claim = TypeVar("Claim")


class Premise(Struct, frozen=True):
    """Something that a fault takes to be so, and that no message says: from a sheet, an entry or the book."""

    # What may be the case instead, in a DM's words.
    otherwise: str
    known: bool = False
    # A roster entry would settle it.
    lacking: bool = False


class Absence(Struct, frozen=True):
    """The fault rests on something not having happened between these two indexes."""

    start: int
    end: int
    # Whose words could have held it.
    speakers: Sequence[str]
    # It might also have happened before the log began.
    ever: bool = False
    # It is a whole turn of theirs, which one lost message could hide.
    turn: bool = False
    # Only a number could have held it.
    figure: bool = False


class Fault(Struct, eq=False, kw_only=True):
    actor: str
    # The fact that completes the fault, and the others that it rests on.
    at: Fact
    facts: Sequence[Fact | None] = ()
    # Facts that only help a reader see it.
    context: Sequence[Fact | None] = ()
    premises: Sequence[Premise | None] = ()
    absences: Sequence[Absence] = ()
    message: str
    move: Move | None = None
    # The number that would have been right.
    legal: int | None = None
    corrected: Fact | None = None
    # Why nobody is at fault.
    harmless: str | None = None
    # The others may agree to it between these two indexes.
    agreeable: tuple[int, int] | None = None
    impact: Impact | None = None
    arithmetic: Arithmetic | None = None


class Gap(Struct, frozen=True):
    """Why a rule could not be checked."""

    reason: str
    missing: MissingFact | None = None


Found = Iterator[Fault | Gap]


class Rule(Struct, frozen=True):
    id: str
    check: Callable[[Trace], Iterable[Fault | Gap]]
    # What a DM or a player would be speaking of, if they spoke of this.
    topics: tuple[Topic, ...] = ()
    # More specific rules that take over when they flag the same move.
    yields_to: tuple[str, ...] = ()
    # Whether a DM may waive it, and whether an apology or a retraction in time puts it right.
    waivable: bool = True
    correctable: bool = True
    # Whether its faults would vanish if the jutsu were another.
    by_name: bool = False


def unseen_before(trace: Trace, move: Move, rounds: int) -> Absence:
    """That nothing which bears on the move went missing in this many rounds before it."""
    turn = trace.turn_of[move]
    earlier = trace.turns[max(turn.number - 1 - rounds * len(trace.scoresheet.fighters), 0)]
    return Absence(earlier.start, move.index, [], ever=earlier.number == 1)


def breach(claims: Sequence[Claim], breaks: Callable[[Claim], bool]) -> Iterator[tuple[Claim, Claim | None]]:
    """The first claim that breaks a rule, if any does, and the last one if that put it right."""
    for claim in claims:
        if breaks(claim):
            yield claim, None if breaks(claims[-1]) else claims[-1]
            return


def laid_out(shares: Sequence[Share], total: int, label: str, limit: int, limit_label: str) -> Arithmetic:
    """The player's own parts where they add up to the total, and otherwise the total alone."""
    parts = [Part(share.source or share.label or label, share.value) for share in shares if share.value > 0]
    if sum(part.value for part in parts) != total:
        parts = [Part(label, total)]
    return Arithmetic(parts, total, limit, limit_label)


def spelt_out(parts: Sequence[Part], least: int = 2) -> str:
    return f" ({', '.join(f'{part.value:+} {part.label}' for part in parts)})" if len(parts) >= least else ""
