"""Keeps two processes from doing the same work. The system lets go of a lock when its process dies."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


class TakenError(Exception):
    pass


@contextmanager
def lock_file(path: Path) -> Iterator[None]:
    """Borrows SQLite's locking, which is the same on every system."""
    with closing(sqlite3.connect(path, timeout=0.5, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise TakenError from None
            raise
        yield
