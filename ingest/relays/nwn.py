"""Follows the Neverwinter Nights client log and turns its chat into events."""

import threading
import time
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ingest.live.events import MAX_TEXT, Event, Posted
from ingest.relays.forwarding import LOOK_BACK_SECONDS, Say, only_news
from ingest.relays.nwn_files import (
    HOW_TO_LOG,
    Growth,
    Place,
    already_read,
    growths,
    has_chat,
    log_files,
    places_before,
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
# After this long with no chat, the game has probably been closed.
IDLE_SECONDS = 600.0


class _Progress(msgspec.Struct):
    places: dict[str, Place]
    # The file that grew last.
    current: str = ""
    seq: int = 0
    sent_at: float = 0.0


class LogFollower:
    def __init__(self, folder: Path, spool: Spool, since: float = 0.0) -> None:
        """It reads back an hour at most, and never past `since`."""
        self._folder = folder
        self._spool = spool
        self._reader = LineReader()
        self._held_polls = 0
        self._written_at = 0.0
        # The last message forwarded, and how long it was then.
        self._last: tuple[Draft, int] | None = None
        saved = spool.bookmark(_BOOKMARK)
        self._progress = msgspec.json.decode(saved, type=_Progress) if saved else _Progress({})
        self._since = max(since, time.time() - LOOK_BACK_SECONDS)
        self._progress.places |= places_before(folder, self._since)
        # Only what was there at the start is weighed line by line, since the log's clock may jump later.
        self._is_reading_back = True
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
        self._is_reading_back &= grew or bool(self._held_polls)
        if grew and self._held_polls < _MOST_POLLS_HELD:
            self._held_polls += 1
        elif self._held_polls:
            self._held_polls = 0
            return self._forward()
        return 0

    def _read(self, growth: Growth) -> None:
        self._progress.places[growth.name] = growth.place
        if growth.written_at < max(self._since, time.time() - LOOK_BACK_SECONDS):
            # An old log has been copied into the folder, or the computer has slept.
            return
        self._feed(growth.lines)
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
        # The log has no year or zone, so its clock is set by the moment the file was last written.
        dated = [
            (message, self._written_at - (0.0 if message.time is None else newest - message.time))
            for message in messages
        ]
        since = self._since if self._is_reading_back else 0.0
        events = [self._event(message, at) for message, at in dated if at >= since and _is_chat(message)]
        self._is_reading_back = False
        self._spool.add(events, {_BOOKMARK: msgspec.json.encode(self._progress).decode()})
        return len(events)

    def _event(self, message: Message, sent_at: float) -> Event:
        progress = self._progress
        progress.sent_at = max(progress.sent_at, sent_at)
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


def follow_logs(folder: Path, spool: Spool, stop: threading.Event, say: Say, since: float = 0.0) -> None:
    follower = heard_at = advice = None
    say = only_news(say)
    while not stop.is_set():
        try:
            follower = follower or LogFollower(folder, spool, since)
            heard_at = time.monotonic() if follower.poll() else heard_at
            if advice is None:
                advice = "" if any(map(has_chat, log_files(folder))) else HOW_TO_LOG
            if heard_at is None:
                news = f"Watching {folder}. No new chat has been written there yet. {advice}".strip()
            elif time.monotonic() - heard_at > IDLE_SECONDS:
                news = f"Watching {folder}. No chat has been written there for a while; is the game running?"
            else:
                news = f"Forwarding the chat from {folder}."
        except OSError as error:
            news = f"{folder} cannot be read ({error.strerror}). Trying again."
        say(news)
        stop.wait(POLL_SECONDS)
