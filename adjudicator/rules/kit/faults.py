"""What a rule is, and what it reports. A rule cites its facts; the grader decides what they prove."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct

from adjudicator.replay.impact import Impact
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, MissingFact
from adjudicator.rules.kit.matters import Matter
from adjudicator.scoresheet import Fact, Topic

Claim = TypeVar("Claim")


class Premise(Struct, frozen=True):
    """Something that a fault takes to be so, and that no message says: from a sheet, an entry or the book."""

    # What may be the case instead, in a DM's words.
    otherwise: str
    known: bool = False
    # A roster entry would settle it.
    lacking: bool = False
    matter: Matter | None = None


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


class Fault(Struct, eq=False):
    # The move that is at fault, or the player where no one move is.
    by: Move | str
    # The fact that completes the fault.
    at: Fact
    message: str
    # The number that would have been right.
    legal: int | None = None
    corrected: Fact | None = None
    # Why nobody is at fault.
    harmless: str | None = None
    # The others may agree to it between these two indexes.
    agreeable: tuple[int, int] | None = None
    impact: Impact | None = None
    arithmetic: Arithmetic | None = None
    # The methods below fill these. The DM is told of the first that is in doubt.
    facts: list[Fact] = []
    context: list[Fact] = []
    premises: list[Premise] = []
    absences: list[Absence] = []

    @property
    def actor(self) -> str:
        return self.by if isinstance(self.by, str) else self.by.player

    @property
    def move(self) -> Move | None:
        return None if isinstance(self.by, str) else self.by

    def cite(self, *facts: Fact | None) -> None:
        """It rests on these too, so each has to be proved."""
        self.facts.extend(filter(None, facts))

    def show(self, *facts: Fact | None) -> None:
        """These only help a reader see it."""
        self.context.extend(filter(None, facts))

    def assume(self, *premises: Premise | None) -> None:
        self.premises.extend(filter(None, premises))

    def doubt(self, otherwise: str, matter: Matter | None = None, *, unless: object = False) -> None:
        """An innocent reading, which keeps it a review unless something rules that out."""
        self.assume(Premise(otherwise, known=bool(unless), matter=matter))

    def needs_window(self, start: int, end: int, *speakers: str, **kind: bool) -> None:
        """It holds only if nothing was missed there. `Absence` has the kinds."""
        self.absences.append(Absence(start, end, speakers, **kind))

    def needs_rounds(self, trace: Trace, rounds: int, before: Move, ever: bool = True) -> None:
        """It holds only if nothing went missing in this many rounds before the move."""
        number = trace.turn_of[before].number - rounds * len(trace.scoresheet.fighters)
        earlier = trace.turns[max(number - 1, 0)]
        self.needs_window(earlier.start, before.index, ever=ever and earlier.number == 1)


class Gap(Struct, frozen=True):
    """Why a rule could not be checked."""

    reason: str
    missing: MissingFact | None = None


Found = Iterator[Fault | Gap]
Check = Callable[[Trace], Found]


class Rule(Struct, frozen=True):
    id: str
    check: Check
    # What a DM or a player would be speaking of, if they spoke of this.
    topics: Sequence[Topic]
    # More specific rules that take over when they flag the same move.
    yields_to: Sequence[str]
    # Whether a DM may waive it, and whether an apology or a retraction in time puts it right.
    waivable: bool = True
    correctable: bool = True
    # Whether its faults would vanish if the jutsu were another.
    by_name: bool = False


def rule(
    id: str, topics: Sequence[Topic] = (), yields_to: Sequence[str] = (), **traits: bool
) -> Callable[[Check], Rule]:
    """Makes a check into a `Rule`, which has the traits."""
    return lambda check: Rule(id, check, topics, yields_to, **traits)


def breach(claims: Sequence[Claim], breaks: Callable[[Claim], bool]) -> Iterator[tuple[Claim, Claim | None]]:
    """The first claim that breaks a rule, if any does, and the last one if that put it right."""
    for claim in claims:
        if breaks(claim):
            yield claim, None if breaks(claims[-1]) else claims[-1]
            return
