"""What a rule is, and what it reports. A rule states facts; `adjudicator.levels` decides what they prove."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, TypeVar

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.replay.moves import Move, Use
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, MissingFact, Part, Unchecked
from parser.messages import Term

Claim = TypeVar("Claim")


class Fault(Struct, eq=False, kw_only=True):
    actor: str
    # The message that completes the fault.
    event: Event
    message: str
    evidence: Sequence[Event | None] = ()
    # The moves that it rests on. The first is what the fault is about.
    moves: Sequence[Move] = ()
    # It rests on the actor's sheet, or on what the roster says of these jutsu.
    sheet: bool = False
    jutsu: Sequence[Use | None] = ()
    # It rests on nothing having been said: in this turn, or also before the log began.
    silence: Literal["turn", "history"] | None = None
    # It rests on the order of play having been followed without a gap.
    order: bool = False
    doubt: str | None = None
    # Other people's claims that it takes to be right.
    relies_on: list[Event] = []
    # Why nobody is at fault.
    harmless: str | None = None
    corrected: Event | None = None
    # Play may still put it right, so a live fight does not show it yet.
    waits: bool = False
    # Agreement counts between these two events.
    window: tuple[int, int] | None = None
    impact: str | None = None
    arithmetic: Arithmetic | None = None
    marks: Sequence[tuple[Event, tuple[int, int]]] = ()


class Gap(Struct, frozen=True):
    """Why a rule could not be checked."""

    reason: str
    missing: MissingFact | None = None

    def under(self, rule: str) -> Unchecked:
        return Unchecked(rule, self.reason, self.missing)


Found = Iterator[Fault | Gap]


class Rule(Struct, frozen=True):
    id: str
    check: Callable[[Trace], Iterable[Fault | Gap]]
    # The cues with which a DM or a player would speak of this.
    topics: tuple[str, ...] = ()
    # More specific rules that take over when they flag the same move.
    yields_to: tuple[str, ...] = ()
    # Whether the other players may agree to it, and whether a DM may waive it.
    agreeable: bool = False
    waivable: bool = True
    # Whether an apology or a retraction in time puts it right.
    correctable: bool = True


_FIELD_NAMES = {"cp": "CP", "hp": "HP", "mods": "stat modifiers", "types": "jutsu types"}
_JUTSU_FACTS = {
    "cp": "what {} costs",
    "damage": "what damage {} deals",
    "active": "whether {} is a buff or a clone",
    "categories": "whether {} is offensive, defensive or supplemental",
    "branch": "which branch {} belongs to",
    "free_action": "whether {} is a free action",
    "stun": "whether or how {} stuns",
    "dot": "what {} does over time",
    "traits": "whether {} has any exceptions",
}


def lacks_sheet(who: str, field: str) -> Gap:
    name = _FIELD_NAMES.get(field, field.replace("_", " "))
    verb = "are" if name.endswith("s") else "is"
    return Gap(f"{who}'s {name} {verb} unknown.", MissingFact("character", who, field))


def lacks_jutsu(use: Use, field: str) -> Gap:
    fact = _JUTSU_FACTS[field].format(use.name)
    return Gap(f"The roster does not say {fact}.", MissingFact("jutsu", use.name, field))


def unlisted(moves: Iterable[Move], field: str) -> Iterator[Gap]:
    """A gap for each jutsu among these that the roster lacks."""
    for move in moves:
        if move.use and not move.jutsu and not move.switches_on:
            yield lacks_jutsu(move.use, field)


def first_breach(claims: Sequence[Claim], breaks: Sequence[bool]) -> tuple[Claim, Claim | None] | None:
    """The claim that breaks a rule, and the later one that put it right, if any."""
    if True not in breaks:
        return None
    return claims[breaks.index(True)], None if breaks[-1] else claims[-1]


def laid_out(terms: Sequence[Term], total: int, label: str, limit: int, limit_label: str) -> Arithmetic:
    """The player's own terms where they add up to the total, and otherwise the total alone."""
    parts = [Part(term.label or label, term.value) for term in terms if term.value > 0]
    if sum(part.value for part in parts) != total:
        parts = [Part(label, total)]
    return Arithmetic(parts, total, limit, limit_label)


def spelt_out(arithmetic: Arithmetic) -> str:
    if len(arithmetic.parts) < 2:
        return ""
    return " (" + ", ".join(f"{part.value:+} {part.label}" for part in arithmetic.parts) + ")"


def tag_mark(move: Move) -> list[tuple[Event, tuple[int, int]]]:
    return [(move.use.event, move.use.named.span)] if move.use else []
