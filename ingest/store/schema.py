"""Brings a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from ingest.errors import ServiceError
from ingest.store.database import Database, storage_errors

_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0xD1CE


def migrate(db: Database) -> None:
    """Safe to call from several processes at once. Writes nothing if the schema is current."""
    with db.read() as session:
        if revision_of(session.connection()) == ScriptDirectory(_MIGRATIONS).get_current_head():
            return
    with storage_errors(), db.engine.connect() as connection:
        # Discarded afterwards, since its settings are changed.
        connection.detach()
        if db.is_sqlite:
            # SQLite alters a table by copying and dropping it, which must not cascade.
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        else:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
        revision_of(connection)
        upgrade(connection)
        connection.commit()


def revision_of(connection: Connection) -> str | None:
    """The schema that a database has, or None if it is new. One from a later release is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()}
    if revision is not None and revision not in known:
        raise ServiceError(
            f"This database was written by a newer release of Dicefight (schema {revision}) and has been "
            "left untouched; upgrade Dicefight to open it."
        )
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    alembic = AlembicConfig(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(alembic, revision)
