"""Transactions on SQLite or PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, exc, make_url
from sqlalchemy.orm import Session

from ingest.config import Config
from ingest.errors import ServiceError, StorageError

DATABASE_FILE = "dicefight.sqlite3"
_BUSY_SECONDS = 30
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
# PostgreSQL's codes for a read-only transaction, and for a statement that is beyond its limits.
_READ_ONLY, _TOO_LARGE = "25006", "54"


class Database:
    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        # Stays set until `ingest.health` finds that writing works again.
        self.has_refused_a_write = False
        self._turn: AbstractContextManager[object]
        if self.is_sqlite:
            self.engine = _sqlite_engine(url, "BEGIN IMMEDIATE", "PRAGMA synchronous = FULL")
            self._unsynced = _sqlite_engine(url, "BEGIN IMMEDIATE", "PRAGMA synchronous = NORMAL")
            self._reader = _sqlite_engine(url, "BEGIN", "PRAGMA query_only = ON")
            # SQLite makes waiting writers sleep and poll; a lock hands over at once.
            self._turn = threading.RLock()
        else:
            self.engine = self._unsynced = _postgresql_engine(url, "READ COMMITTED")
            self._reader = _postgresql_engine(url, "REPEATABLE READ").execution_options(
                postgresql_readonly=True
            )
            event.listen(self.engine, "connect", _limit_stalls)
            self._turn = nullcontext()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """One consistent view, which neither waits for a writer nor holds one up."""
        with storage_errors(), Session(self._reader) as session:
            yield session

    @contextmanager
    def write(self, *, synced: bool = True) -> Iterator[Session]:
        """A transaction that is on disk when the block ends. Keep it short, and never nest two.

        One that is not `synced` outlives a kill, but until the next sync a power cut may undo it with all
        that came after it. That suits work which would then be done again.
        """
        engine = self.engine if synced else self._unsynced
        try:
            with storage_errors(), self._turn, Session(engine, expire_on_commit=False) as session:
                yield session
                session.commit()
        except StorageError:
            self.has_refused_a_write = True
            raise
        for callback in session.info.get("after_commit", ()):
            callback()

    def close(self) -> None:
        for engine in (self._reader, self._unsynced, self.engine):
            engine.dispose()


def after_commit(session: Session, callback: Callable[[], object]) -> None:
    """Calls back once this `Database.write()` block has committed, and not if it fails."""
    session.info.setdefault("after_commit", []).append(callback)


def connect(config: Config) -> Database:
    """The configured database, as it is: not yet migrated."""
    try:
        config.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ServiceError(f"The data folder {config.home} cannot be made: {error.strerror}.") from error
    if not config.database_url:
        return Database(URL.create("sqlite", database=str(config.home / DATABASE_FILE)))
    try:
        return Database(make_url(config.database_url))
    except (exc.ArgumentError, ValueError) as error:
        raise ServiceError("The database address is not of the form postgresql://user@host/name.") from error


def _sqlite_engine(url: URL, begin: str, pragma: str) -> Engine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise ServiceError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Dicefight needs 3.35 or newer; "
            "install a newer Python, or on Linux a newer SQLite library."
        )
    engine = create_engine(
        url,
        pool_size=16,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
        connect_args={"timeout": _BUSY_SECONDS},
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # or the driver would begin transactions its own way
        _use_write_ahead_log(connection)
        # A deleted log may hold private talk, so its pages are wiped and not just freed.
        for statement in ("PRAGMA foreign_keys = ON", "PRAGMA secure_delete = ON", pragma):
            connection.execute(statement)

    # A listener for "begin" would slow every statement.
    engine.dialect.do_begin = lambda connection: connection.execute(begin)  # type: ignore[method-assign, assignment]
    return engine


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # When two processes open a new file at once, SQLite refuses one without waiting.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _postgresql_engine(url: URL, isolation: str) -> Engine:
    try:
        return create_engine(
            url,
            isolation_level=isolation,
            pool_size=5,
            max_overflow=15,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"connect_timeout": 5},
        )
    except ImportError as error:
        raise ServiceError('PostgreSQL needs Dicefight to be installed with its "scale" extra.') from error


def _limit_stalls(connection: Any, _: object) -> None:
    # A process that freezes or drops off the network must not hold its locks for ever.
    connection.execute(f"SET idle_in_transaction_session_timeout = '{_BUSY_SECONDS}s'")
    connection.commit()


@contextmanager
def storage_errors() -> Iterator[None]:
    try:
        yield
    except exc.TimeoutError as error:
        raise StorageError("The database is too busy to answer.") from error
    except (exc.DBAPIError, sqlite3.Error) as error:
        if not _is_the_storage(error):
            raise
        cause = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
        hint = "; the disk may be full" if cause == "disk I/O error" else ""
        raise StorageError(f"The database cannot be used: {cause}{hint}.") from error


def _is_the_storage(error: exc.DBAPIError | sqlite3.Error) -> bool:
    """Whether the fault is with the disk or the server, so that the same statement may work later."""
    cause = getattr(error, "orig", error)
    if isinstance(cause, sqlite3.Error):
        is_operational = type(cause) in (sqlite3.OperationalError, sqlite3.DatabaseError)
        return is_operational and getattr(cause, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
    code = getattr(cause, "sqlstate", None) or ""
    if code == _READ_ONLY or getattr(error, "connection_invalidated", False):
        return True
    return isinstance(error, exc.OperationalError) and not code.startswith(_TOO_LARGE)
