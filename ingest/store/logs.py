"""Uploaded logs, byte for byte, with the roster and rules that they are judged by."""

import msgspec
from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from adjudicator.report import LogSummary
from ingest.store.base import Base
from ingest.store.snapshots import Snapshot
from ingest.store.sources import Source


class StoredLog(Base):
    __tablename__ = "logs"

    id: Mapped[str] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), primary_key=True)
    content_hash: Mapped[str] = mapped_column(index=True)
    # The content with whatever roster and rules came with it: equal for the same upload made twice.
    fingerprint: Mapped[str] = mapped_column(unique=True)
    size: Mapped[int]
    roster_id: Mapped[str] = mapped_column(ForeignKey(Snapshot.id))
    ruleset_id: Mapped[str] = mapped_column(ForeignKey(Snapshot.id))
    # The roster that it was first judged with, to which a DM can go back.
    sent_roster_id: Mapped[str | None] = mapped_column(ForeignKey(Snapshot.id))
    # It neither joins a log that holds the same fight, nor is joined.
    apart: Mapped[bool] = mapped_column(default=False)
    # The report's `log` part as JSON, once it has been judged.
    summary: Mapped[bytes | None] = mapped_column(deferred=True)
    # While it is read with copies: its roster without their sheets, and the report on its files alone.
    own_roster_id: Mapped[str | None] = mapped_column(ForeignKey(Snapshot.id))
    own_report: Mapped[bytes | None] = mapped_column(deferred=True)

    source: Mapped[Source] = relationship(lazy="joined", innerjoin=True)


class LogPart(Base):
    """One file of a log that the game rolled over into several."""

    __tablename__ = "log_parts"

    log_id: Mapped[str] = mapped_column(ForeignKey("logs.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes]


def log_parts(session: Session, log_id: str) -> list[bytes]:
    query = select(LogPart.data).where(LogPart.log_id == log_id).order_by(LogPart.position)
    return list(session.scalars(query))


def log_summary(session: Session, log_id: str) -> LogSummary | None:
    summary = session.scalar(select(StoredLog.summary).where(StoredLog.id == log_id))
    return msgspec.json.decode(summary, type=LogSummary) if summary else None
