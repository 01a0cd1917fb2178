"""What a rule is, and what it reports. A rule cites its facts; the grader decides what they prove."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct

from adjudicator.replay.impact import Impact
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, MissingFact
from adjudicator.rosters.bearing import Topic as Subject
from adjudicator.rules.kit.matters import Doubt, Matter
from adjudicator.rules.kit.premises import entry_says_all, sheet_is_current
from adjudicator.scoresheet import Ended, Fact, Stated, Topic

Claim = TypeVar("Claim")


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
    premises: list[Doubt] = []
    absences: list[Absence] = []
    actor: str = ""
    move: Move | None = None

    def __post_init__(self) -> None:
        self.actor, self.move = (self.by, None) if isinstance(self.by, str) else (self.by.player, self.by)

    def cite(self, *facts: Fact | None) -> None:
        """It rests on these too, so each has to be proved."""
        self.facts.extend(filter(None, facts))

    def show(self, *facts: Fact | None) -> None:
        """These only help a reader see it."""
        self.context.extend(filter(None, facts))

    def assume(self, *premises: Doubt | None) -> None:
        """It takes these to be so, though no message says it. Each is None if it is known."""
        self.premises.extend(filter(None, premises))

    def go_by(self, *moves: Move, may: str = "be an exception", about: Sequence[Subject] = ()) -> None:
        """It rests on these moves, and on the roster giving all that their jutsu do."""
        for move in moves:
            self.facts += move.facts
            self.assume(entry_says_all(move, may, about))

    def doubt(self, otherwise: str, matter: Matter | None = None, *, unless: object = False) -> None:
        """An innocent reading, which keeps it a review unless something rules that out."""
        if not unless:
            self.premises.append(Doubt("premise", otherwise, matter))

    def needs_window(self, start: int, end: int, *speakers: str, **kind: bool) -> None:
        """It holds only if nothing was missed there. `Absence` has the kinds."""
        self.absences.append(Absence(start, end, speakers, **kind))

    def needs_pool(self, trace: Trace, who: str, last: Stated | None, end: int, *speakers: str) -> None:
        """HP and CP are counted from the last value stated, or else from the sheet."""
        self.cite(last)
        self.assume(None if last else sheet_is_current(trace, who))
        self.needs_window(last.index if last else 0, end, *speakers)
        if any(one.how in ("won", "stopped") for one in trace.facts(Ended, trace.turns[-1].start, end - 1)):
            self.doubt("the fight was over, so it may be for the next one")

    def needs_rounds(self, trace: Trace, rounds: int, before: Move, ever: bool = True) -> None:
        """It holds only if nothing went missing in this many rounds before the move."""
        number = trace.turn_of[before].number - rounds * len(trace.fighters)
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


def breach(claims: Sequence[Claim], breaks: Callable[[Claim], bool]) -> list[tuple[Claim, Claim | None]]:
    """The first claim that breaks a rule, if any does, and the last one if that put it right."""
    for claim in claims:
        if breaks(claim):
            return [(claim, None if claim is claims[-1] or breaks(claims[-1]) else claims[-1])]
    return []
