"""What every log format is read into. Nothing after this point knows the platform."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Channel = Literal["talk", "party", "whisper", "shout", "tell", "dm", "system"]

# A game's bag prints the real modifier, a bot adds what the player typed, and nothing vouches for a hand.
RollSource = Literal["bag", "bot", "hand"]


class Die(Struct, frozen=True, gc=False):
    sides: int
    value: int
    kept: bool = True


class Term(Struct, frozen=True, gc=False):
    """A signed number added inside a roll, such as `+ 3 [discipline]`."""

    value: int
    label: str = ""


class Roll(Struct, frozen=True, gc=False):
    roller: str | None
    dice: tuple[Die, ...]
    total: int
    source: RollSource
    # "str", "dex", "con", "int", "wis" or "cha"; or a skill or save in lower case, such as "hide" or "will".
    stat: str | None = None
    # What a bag printed: 0 on a check that shows none, None when the roll is not a bag's check.
    modifier: int | None = None
    # Everything else that was added, in order. Never includes `modifier`.
    terms: tuple[Term, ...] = ()
    # The roller's own comment: Avrae's title, Dice Maiden's reason, Rollem's label.
    label: str = ""
    # Where the roll stands in its message's text.
    span: tuple[int, int] = (0, 0)
    # It is several dice of which no sides are known, and so no d20.
    summed: bool = False


class Message(Struct, frozen=True, gc=False):
    # Outlives a replay: the platform's id, or a hash that appending to the log does not change.
    key: str
    line: int
    # None on system lines and private rolls.
    speaker: str | None
    # Always empty for a Tell.
    text: str
    channel: Channel = "talk"
    # Seconds on the log's own clock; only differences mean anything.
    time: float | None = None
    # 60 where the log shows minutes only.
    time_step: int = 1
    # The account behind the speaker, where it differs. Never shown to players.
    account: str | None = None
    # The key of the message that this one answers.
    reply_to: str | None = None
    # A dice bot or other tool, not a player. Proxied characters are players.
    bot: bool = False
    rolls: tuple[Roll, ...] = ()
    edited: bool = False
    # Texts that this message had before, oldest first. Only live channels know them.
    earlier: tuple[str, ...] = ()
    # Deleted after it was seen; `text` is what it last said.
    deleted: bool = False
    # When it was last edited or deleted, on the same clock as `time`.
    changed_at: float | None = None
    # Posted by a proxy bot in a character's name, where the log shows that.
    proxied: bool = False


class UnreadLine(Struct, frozen=True, gc=False):
    """A line that gave no message, or a message whose roll was missed. Its text may be private."""

    line: int
    reason: str


class Log(Struct, frozen=True):
    format: str
    messages: list[Message]
    unread: list[UnreadLine] = []
    # Where it was made of copies that differ: the messages as each of the other copies has them.
    versions: list[list[Message]] = []
    # They differ in what was said or rolled, and not only in such things as their clocks.
    copies_differ: bool = False
    # The keys of the messages that two players' copies both have, in whatever words.
    witnessed: frozenset[str] = frozenset()


def newest_first(messages: Sequence[Message]) -> bool:
    """Messages are always oldest first, so the lines of a text export made the other way count down."""
    return bool(messages) and messages[0].line > messages[-1].line
