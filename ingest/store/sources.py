"""Where fights come from: an uploaded log or a live channel, and a DM's corrections to its reading."""

from datetime import datetime

import msgspec
from sqlalchemy import ForeignKey, bindparam, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from adjudicator.corrections import Correction, Habit
from ingest.store.base import Base, new_id, now
from ingest.store.jobs import Job
from ingest.store.snapshots import drop_unused_snapshots

# A source's kind is also the kind of the job that judges it.
LOG = "log"
CHANNEL = "channel"

_CORRECTION: msgspec.json.Decoder[Correction] = msgspec.json.Decoder(Correction)


class Source(Base):
    __tablename__ = "sources"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    kind: Mapped[str]
    name: Mapped[str]
    created_by: Mapped[str] = mapped_column(default="")
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)


class StoredCorrection(Base):
    __tablename__ = "corrections"

    id: Mapped[int] = mapped_column(primary_key=True)
    source_id: Mapped[str] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), index=True)
    body: Mapped[str]
    made_by: Mapped[str]
    made_at: Mapped[datetime] = mapped_column(default=now)
    # What it did to rosters, for `ingest.desk.correcting` to take back.
    roster_changes: Mapped[str | None]

    @property
    def correction(self) -> Correction:
        return _CORRECTION.decode(self.body)


class KeptHabit(Base):
    """A player's habit, for live channels and later logs. It outlives the log that showed it."""

    __tablename__ = "habits"

    id: Mapped[int] = mapped_column(primary_key=True)
    who: Mapped[str]
    fact: Mapped[str]
    holds: Mapped[bool]
    made_by: Mapped[str]
    made_at: Mapped[datetime] = mapped_column(default=now)
    correction_id: Mapped[int | None] = mapped_column(ForeignKey(StoredCorrection.id, ondelete="SET NULL"))


# Built once, since every live message runs them.
_HABITS = (
    select(KeptHabit.who, KeptHabit.fact, KeptHabit.holds)
    .join(Source, (Source.kind == CHANNEL) | (Source.created_at > KeptHabit.made_at))
    .where(Source.id == bindparam("source_id"))
    .order_by(KeptHabit.id)
)
_CORRECTIONS = (
    select(StoredCorrection).filter_by(source_id=bindparam("source_id")).order_by(StoredCorrection.id)
)
_BODIES = _CORRECTIONS.with_only_columns(StoredCorrection.body)


def add_correction(session: Session, source_id: str, correction: Correction, by: str) -> StoredCorrection:
    row = StoredCorrection(source_id=source_id, body=msgspec.json.encode(correction).decode(), made_by=by)
    session.add(row)
    return row


def stored_corrections(session: Session, source_id: str) -> list[StoredCorrection]:
    """Oldest first."""
    return list(session.scalars(_CORRECTIONS, {"source_id": source_id}))


def corrections_of(session: Session, source_id: str) -> list[Correction]:
    session.flush()
    connection, whose = session.connection(), {"source_id": source_id}
    habits = [Habit(*row) for row in connection.execute(_HABITS, whose)]
    return [*habits, *map(_CORRECTION.decode, connection.scalars(_BODIES, whose))]


def delete_source(session: Session, source_id: str) -> None:
    """Deletes a log or a channel, and through the foreign keys all that came from it."""
    session.execute(delete(Source).where(Source.id == source_id))
    drop_unused_snapshots(session)
    session.execute(delete(Job).where(Job.subject == source_id))
