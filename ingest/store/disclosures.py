"""A DM's choices of what players see: private lines revealed, open ones hidden, and names let through."""

from sqlalchemy import ForeignKey, bindparam, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from ingest.store.base import Base, upsert
from ingest.store.sources import Source


class Disclosure(Base):
    __tablename__ = "disclosures"

    source_id: Mapped[str] = mapped_column(ForeignKey(Source.id, ondelete="CASCADE"), primary_key=True)
    # A message's key, or what `ingest.public.name_subject` gives.
    subject: Mapped[str] = mapped_column(primary_key=True)
    shown: Mapped[bool]


_OF_SOURCE = (
    select(Disclosure.subject, Disclosure.shown)
    .where(Disclosure.source_id == bindparam("source"))
    .order_by(Disclosure.subject)
)


def disclosures_of(session: Session, source_id: str) -> dict[str, bool]:
    return {row.subject: row.shown for row in session.connection().execute(_OF_SOURCE, {"source": source_id})}


def disclose(session: Session, source_id: str, subject: str, shown: bool) -> None:
    insert = upsert(session, Disclosure).values(source_id=source_id, subject=subject, shown=shown)
    session.execute(
        insert.on_conflict_do_update(index_elements=["source_id", "subject"], set_={"shown": shown})
    )
