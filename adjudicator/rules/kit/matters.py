"""A doubt, and the matter that it turns on where a DM could settle that with a yes or a no."""

from typing import Literal

from msgspec import Struct

from adjudicator.scoresheet import Fact

# A fact with no witness; something that the roster lacks, or that is otherwise not known; talk that may
# bear on it; an emote that may have been a move; a sign of a lost message; or a turn that nobody missed.
Ground = Literal["guess", "roster", "premise", "talk", "emote", "crack", "unremarked"]
MatterKind = Literal[
    "lost-message",
    "cut-start",
    "agreed",
    "settled-by-tell",
    "allowed",
    "cap-waived",
    "put-right",
    "other-number",
    "no-time-to-counter",
    "old-sheet",
    "short-sheet",
    "on-sheet",
    "ability",
    "jutsu",
]


class Matter(Struct, frozen=True):
    kind: MatterKind
    # The player or the jutsu, what they may do or have said, and where.
    who: str = ""
    what: str = ""
    line: int | None = None


LOST_MESSAGE = Matter("lost-message")
OLD_SHEET = Matter("old-sheet")


class Doubt(Struct, frozen=True):
    kind: Ground
    # What may be the case instead, in a DM's words.
    words: str
    matter: Matter | None = None
    fact: Fact | None = None
