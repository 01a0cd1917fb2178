"""Uploads that hold a known fight. Each is read as more files of the log that came first."""

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from ingest.store.base import Base
from ingest.store.logs import StoredLog, log_parts
from ingest.store.sources import Source
from parser.reading import longest_saves


class LogCopy(Base):
    __tablename__ = "log_copies"

    log_id: Mapped[str] = mapped_column(ForeignKey(StoredLog.id, ondelete="CASCADE"), primary_key=True)
    of_log_id: Mapped[str] = mapped_column(ForeignKey(StoredLog.id, ondelete="CASCADE"), index=True)


def original_of(session: Session, log_id: str) -> Source | None:
    """The log that this one has joined."""
    return session.scalar(
        select(Source).join(LogCopy, LogCopy.of_log_id == Source.id).filter_by(log_id=log_id)
    )


def copies_of(session: Session, log_id: str) -> list[Source]:
    """Oldest first."""
    query = select(Source).join(LogCopy, LogCopy.log_id == Source.id).filter_by(of_log_id=log_id)
    return list(session.scalars(query.order_by(Source.created_at, Source.id)))


def all_parts(session: Session, log_id: str) -> list[bytes]:
    """The files of a log and of its copies. One that was sent again as it grew counts once."""
    ids = [log_id, *(copy.id for copy in copies_of(session, log_id))]
    return longest_saves([part for one in ids for part in log_parts(session, one)])
