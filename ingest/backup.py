"""Backups. A backup is always one SQLite file, so it also moves a community between the two databases."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, Table, func, select

from ingest.errors import ServiceError, StorageError
from ingest.store.database import Database, storage_errors
from ingest.store.schema import migrate, revision_of, upgrade

_SQLITE_HEADER = b"SQLite format 3\0"
# A row may be a whole log, so few are held at once.
_ROWS_AT_ONCE = 20


def back_up(db: Database, target: Path) -> None:
    """Writes the database as it is at one moment, while it stays in use. It is not migrated first."""
    if target.exists():
        raise ServiceError(f"{target} exists already; choose another name.")
    with _scratch_file(target.parent) as partial:
        if db.is_sqlite:
            _copy_sqlite(db, partial)
        else:
            with db.read() as session, closing(_open(partial)) as new, new.write() as copying:
                upgrade(copying.connection(), _revision(session.connection()))
                _copy_rows(session.connection(), copying.connection())
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.chmod(0o600)
        partial.rename(target)


def _revision(source: Connection) -> str:
    if (revision := revision_of(source)) is None:
        raise ServiceError("There is nothing to back up: this database has never been used.")
    return revision


def _copy_sqlite(db: Database, partial: Path) -> None:
    original = str(db.engine.url.database)
    try:
        with db.read() as session:
            _revision(session.connection())
        alone = False
    except StorageError:
        # Sharing the database takes a file beside it, for which a full disk has no room. Then nobody
        # else has it open either, and a sole user needs no such file.
        db.close()
        alone = True
    with closing(sqlite3.connect(original, timeout=30)) as source, closing(sqlite3.connect(partial)) as copy:
        if alone:
            source.execute("PRAGMA locking_mode = EXCLUSIVE")
            source.execute("PRAGMA schema_version")
        source.backup(copy)


def restore(db: Database, backup: Path, scratch_folder: Path) -> None:
    """Fills a database that holds no account, log or channel. The backup itself is only read."""
    with _scratch_file(scratch_folder) as copy:
        _copy_backup(backup, copy)
        with closing(_open(copy)) as old:
            _check_backup(old, backup)
            migrate(old)
            migrate(db)
            with old.read() as source, db.write() as session:
                _refuse_if_used(session.connection())
                _copy_rows(source.connection(), session.connection())


def _open(path: Path) -> Database:
    return Database(URL.create("sqlite", database=str(path)))


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=".dicefight-", dir=folder) as scratch, storage_errors():
            yield Path(scratch) / "backup.sqlite3"
    except OSError as error:
        raise ServiceError(f"Cannot write in {folder}: {error.strerror}.") from error


def _copy_backup(backup: Path, copy: Path) -> None:
    try:
        source = backup.open("rb")
    except OSError as error:
        raise ServiceError(f"Cannot read {backup}: {error.strerror}.") from error
    with source, copy.open("wb") as target:
        if source.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            raise ServiceError(f"{backup} is not a Dicefight backup.")
        source.seek(0)
        shutil.copyfileobj(source, target)


def _check_backup(old: Database, backup: Path) -> None:
    damaged = ServiceError(f"{backup} is damaged or cut short, so nothing was restored.")
    try:
        with old.read() as session:
            if session.connection().exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                raise damaged
            if revision_of(session.connection()) is None:
                raise ServiceError(f"{backup} is not a Dicefight backup.")
    except StorageError as error:
        raise damaged from error


def _tables(connection: Connection) -> dict[str, Table]:
    """Parents before children. Read from the database, since the models may be newer than it is."""
    metadata = MetaData()
    metadata.reflect(connection)
    return {table.name: table for table in metadata.sorted_tables if table.name != "alembic_version"}


def _refuse_if_used(connection: Connection) -> None:
    tables = _tables(connection)
    if any(connection.scalar(select(tables[name].c.id).limit(1)) for name in ("users", "sources")):
        raise ServiceError(
            "This database is in use already, and a restore never overwrites anything; "
            "restore into a new home folder or an empty database."
        )


def _copy_rows(source: Connection, target: Connection) -> None:
    originals, tables = _tables(source), _tables(target)
    for table in reversed(tables.values()):
        target.execute(table.delete())
    for name, table in tables.items():
        rows = source.execute(select(originals[name]).execution_options(yield_per=_ROWS_AT_ONCE))
        for batch in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in batch])
        if target.dialect.name == "postgresql" and (counter := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(name, counter.name)
            target.execute(select(func.setval(sequence, func.max(counter))))
