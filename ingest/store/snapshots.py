"""Rosters and rulesets exactly as they were when a fight was judged. Equal ones are kept once."""

import hashlib
from contextlib import suppress

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Mapped, Session, mapped_column

from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from ingest.store.base import Base, upsert


class Snapshot(Base):
    __tablename__ = "snapshots"

    # The hash of `body`, so an id always means the same facts and may be cached.
    id: Mapped[str] = mapped_column(primary_key=True)
    body: Mapped[bytes]


def keep_snapshot(session: Session, facts: Roster | Ruleset) -> str:
    body = msgspec.json.encode(facts)
    snapshot_id = hashlib.sha256(body).hexdigest()
    session.execute(upsert(session, Snapshot).values(id=snapshot_id, body=body).on_conflict_do_nothing())
    return snapshot_id


def roster_snapshot(session: Session, snapshot_id: str) -> Roster:
    return msgspec.json.decode(_body(session, snapshot_id), type=Roster)


def ruleset_snapshot(session: Session, snapshot_id: str) -> Ruleset:
    return msgspec.json.decode(_body(session, snapshot_id), type=Ruleset)


def find_ruleset(session: Session, snapshot_id: str) -> Ruleset | None:
    """None if the id is no snapshot's, or a roster's."""
    snapshot = session.get(Snapshot, snapshot_id)
    with suppress(msgspec.ValidationError):
        return msgspec.json.decode(snapshot.body, type=Ruleset) if snapshot else None
    return None


def drop_unused_snapshots(session: Session) -> None:
    users = [
        key.parent
        for table in Base.metadata.tables.values()
        for key in table.foreign_keys
        if key.references(Snapshot.__table__)  # type: ignore[arg-type]
    ]
    unused = [Snapshot.id.not_in(select(column).where(column.is_not(None))) for column in users]
    # If another transaction has just taken one up again, they all wait for the next deletion.
    with suppress(IntegrityError), session.begin_nested():
        session.connection().execute(delete(Snapshot).where(*unused))


def _body(session: Session, snapshot_id: str) -> bytes:
    return session.scalars(select(Snapshot.body).where(Snapshot.id == snapshot_id)).one()
