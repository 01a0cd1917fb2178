"""Messages while a reader is still putting them together."""

from hashlib import blake2b
from sys import intern

from msgspec import Struct

from parser.limits import MAX_MESSAGE_CHARS, message_too_long
from parser.messages import Channel, Message, UnreadLine

# Copying a hash takes half as long as setting one up.
_EMPTY_HASH = blake2b(digest_size=8)


class Draft(Struct, gc=False):
    line: int
    speaker: str | None
    text: str
    channel: Channel = "talk"
    time: float | None = None
    time_step: int = 1
    key: str = ""
    account: str | None = None
    reply_to: str | None = None
    bot: bool = False
    edited: bool = False
    # Whether Discord marks the author as an app (a bot or a proxied character); None where it cannot.
    app: bool | None = None
    # Whom a bot is answering, where the log says so outside the text.
    asked_by: str | None = None

    def add_line(self, text: str) -> None:
        if self.channel == "tell":
            return
        self.text = f"{self.text}\n{text}" if self.text else text
        if text and len(self.text) > MAX_MESSAGE_CHARS:
            raise message_too_long(self.line)

    def message(self) -> Message:
        # PostgreSQL cannot store a zero byte.
        text = self.text.replace("\x00", "").strip()
        if len(text) > MAX_MESSAGE_CHARS:
            raise message_too_long(self.line)
        speaker = self.speaker and self.speaker.replace("\x00", "")
        return Message(
            self.key,
            self.line,
            intern(speaker) if speaker else None,
            text,
            self.channel if speaker or self.channel == "tell" else "system",
            self.time,
            self.time_step,
            self.account and self.account.replace("\x00", ""),
            self.reply_to,
            self.bot,
            (),
            self.edited,
            proxied=bool(self.app) and not self.bot,
        )


class Transcript(Struct):
    """What a format reader gives: the messages before their dice are read."""

    drafts: list[Draft]
    unread: list[UnreadLine] = []


class Keys:
    """Hands out keys that are unique in one log and depend only on what came before."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def of_text(self, content: str) -> str:
        digest = _EMPTY_HASH.copy()
        digest.update(content.encode())
        return self._unique(digest.hexdigest())

    def of_id(self, key: str) -> str:
        return self._unique(key) if len(key) <= 40 and key.isprintable() else self.of_text(key)

    def _unique(self, key: str) -> str:
        uses = self._uses[key] = self._uses.get(key, 0) + 1
        return key if uses == 1 else self.of_text(f"{key} {uses}")


def numbered_lines(text: str) -> "enumerate[str]":
    """Lines as an editor counts them. `splitlines` would also break at 0x85 and at colour bytes."""
    lines = text.split("\n")
    if len(text) > MAX_MESSAGE_CHARS and max(map(len, lines)) > _LONGEST_LINE:
        raise message_too_long(next(n for n, line in enumerate(lines, 1) if len(line) > _LONGEST_LINE))
    return enumerate(lines, 1)


# A message at the limit, with its time and speaker in front.
_LONGEST_LINE = MAX_MESSAGE_CHARS + 500
