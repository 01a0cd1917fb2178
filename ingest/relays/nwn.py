"""Follows the Neverwinter Nights client log and turns its chat into events."""

import threading
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ingest.live.events import MAX_TEXT, Event, Posted
from ingest.relays.forwarding import Say
from ingest.relays.nwn_files import (
    HOW_TO_LOG,
    Growth,
    Place,
    already_read,
    growths,
    starting_places,
)
from ingest.relays.spool import Spool
from parser.decoding import decode
from parser.errors import InputError
from parser.formats.drafts import Draft
from parser.formats.nwn import LineReader
from parser.messages import Message
from parser.reading import attach_rolls

POLL_SECONDS = 0.15
# Lines are gathered until the log pauses, as a message may span several; but for no longer than this.
_MOST_POLLS_HELD = 6
_BOOKMARK = "nwn"


class _Progress(msgspec.Struct):
    places: dict[str, Place]
    # The file that grew last.
    current: str = ""
    seq: int = 0
    sent_at: float = 0.0


class LogFollower:
    def __init__(self, folder: Path, spool: Spool) -> None:
        self._folder = folder
        self._spool = spool
        self._reader = LineReader()
        self._held_polls = 0
        self._written_at = 0.0
        # The last message forwarded, and how long it was then.
        self._last: tuple[Draft, int] | None = None
        saved = spool.bookmark(_BOOKMARK)
        self._progress = (
            msgspec.json.decode(saved, type=_Progress) if saved else _Progress(starting_places(folder))
        )
        if current := self._progress.current:
            # The reader must know the last lines again, to tell a copy from a new message.
            self._feed(already_read(folder / current, self._progress.places[current]))
            self._take()

    def poll(self) -> int:
        """Reads what is new, and gives the number of messages that went into the spool."""
        grew = False
        for growth in growths(self._folder, self._progress.places):
            self._read(growth)
            grew = True
        if grew and self._held_polls < _MOST_POLLS_HELD:
            self._held_polls += 1
        elif self._held_polls:
            self._held_polls = 0
            return self._forward()
        return 0

    def _read(self, growth: Growth) -> None:
        self._feed(growth.lines)
        self._progress.places[growth.name] = growth.place
        self._progress.current, self._written_at = growth.name, growth.written_at

    def _feed(self, lines: bytes) -> None:
        try:
            text = decode(lines)
        except InputError:
            text = lines.decode("cp1252", "replace")
        for line in text.split("\n"):
            with suppress(InputError):
                self._reader.feed(line[:MAX_TEXT])
        self._reader.unread.clear()

    def _take(self) -> list[Message]:
        drafts, self._reader.drafts = self._reader.drafts, []
        ready = list(drafts)
        if self._last:
            last, length = self._last
            if rest := last.text[length:].strip():
                # Its last lines were written after it had gone. They follow as a message of their own.
                ready.insert(0, replace(last, key=f"{last.key}+{length}", text=rest))
            drafts = drafts or [last]
        self._last = (drafts[-1], len(drafts[-1].text)) if drafts else None
        return [replace(draft, text=draft.text[:MAX_TEXT]).message() for draft in ready]

    def _forward(self) -> int:
        messages = self._take()
        newest = (messages[-1].time or 0.0) if messages else 0.0
        events = [self._event(message, newest) for message in messages if _is_chat(message)]
        self._spool.add(events, {_BOOKMARK: msgspec.json.encode(self._progress).decode()})
        return len(events)

    def _event(self, message: Message, newest: float) -> Event:
        # The log has no year or zone, so its clock is set by the moment the file was last written.
        age = 0.0 if message.time is None else newest - message.time
        progress = self._progress
        progress.sent_at = max(progress.sent_at, self._written_at - age)
        progress.seq += 1
        posted = Posted(
            # Without a time, the same words in another session would have the same key.
            id=uuid.uuid4().hex if message.time is None else message.key,
            author=message.speaker or "",
            text=message.text,
            channel=message.channel,
            sent_at=datetime.fromtimestamp(progress.sent_at, UTC),
            seq=progress.seq,
            account=message.account,
        )
        return Event("message.created", posted)


def _is_chat(message: Message) -> bool:
    """Of the game's own lines, only a private roll is the service's business."""
    if message.channel != "system":
        return True
    try:
        return bool(attach_rolls([message])[0].rolls)
    except InputError:
        return False


def follow_logs(folder: Path, spool: Spool, stop: threading.Event, say: Say) -> None:
    follower = None
    state = said = ""
    waiting = f"Watching {folder}. No new chat has been written there yet. {HOW_TO_LOG}"
    while not stop.is_set():
        try:
            follower = follower or LogFollower(folder, spool)
            news = state = f"Forwarding the chat from {folder}." if follower.poll() else state or waiting
        except OSError as error:
            news = f"{folder} cannot be read ({error.strerror}). Trying again."
        if news != said:
            say(said := news)
        stop.wait(POLL_SECONDS)
