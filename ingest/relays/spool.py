"""A relay's memory on disk: the events not yet delivered, and how far the chat has been read."""

import sqlite3
import threading
import time
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ingest.live.events import Event, seconds, tidy

_FRESH_SECONDS = 60

# It belongs to one relay and is no part of the service's database, so it has no migrations.
_SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS waiting (number INTEGER PRIMARY KEY, id TEXT NOT NULL, body BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS bookmarks (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""


@dataclass(frozen=True)
class Delivery:
    number: int
    # The same on every attempt, so the service knows a repeat.
    id: str
    body: bytes


def _marked(event: Event) -> Event:
    sent_at = event.data.sent_at
    is_old = sent_at is not None and time.time() - seconds(sent_at) > _FRESH_SECONDS
    return Event(event.type, replace(event.data, read_back=True)) if is_old else event


class Spool:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path, timeout=30, check_same_thread=False)
        self._db.executescript(_SCHEMA)
        self._lock = threading.Lock()
        self.added = threading.Event()

    def add(self, events: Iterable[Event], bookmarks: Mapping[str, str] | None = None) -> None:
        """Keeps the events and moves the bookmarks together, so a crash can neither skip nor repeat one."""
        rows = [(f"msg_{uuid.uuid4().hex}", msgspec.json.encode(_marked(tidy(event)))) for event in events]
        with self._lock, self._db:
            self._db.executemany("INSERT INTO waiting (id, body) VALUES (?, ?)", rows)
            self._db.executemany("REPLACE INTO bookmarks VALUES (?, ?)", (bookmarks or {}).items())
        self.added.set()

    def bookmark(self, name: str) -> str | None:
        with self._lock:
            row = self._db.execute("SELECT value FROM bookmarks WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else None

    def oldest(self) -> Delivery | None:
        with self._lock:
            row = self._db.execute("SELECT number, id, body FROM waiting ORDER BY number LIMIT 1").fetchone()
        return Delivery(*row) if row else None

    def remove(self, delivery: Delivery) -> None:
        with self._lock, self._db:
            self._db.execute(
                "DELETE FROM waiting WHERE number = ? AND id = ?", (delivery.number, delivery.id)
            )

    def close(self) -> None:
        with self._lock:
            self._db.close()
