"""What a doubt turns on, where a DM could settle it with a yes or a no."""

from typing import Literal

from msgspec import Struct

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
