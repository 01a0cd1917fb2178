"""The forms that have been acted on, so that one sent twice is acted on once."""

from datetime import datetime, timedelta

from sqlalchemy import delete
from sqlalchemy.orm import Mapped, Session, mapped_column

from ingest.store.base import Base, now, upsert

_KEPT = timedelta(days=30)


class FormPost(Base):
    __tablename__ = "form_posts"

    id: Mapped[str] = mapped_column(primary_key=True)
    # The page that came of it; None while it is being acted on.
    led_to: Mapped[str | None]
    at: Mapped[datetime] = mapped_column(default=now, index=True)


def claim_post(session: Session, post_id: str) -> bool:
    """Whether this is the first time that it is sent."""
    session.execute(delete(FormPost).where(FormPost.at < now() - _KEPT))
    insert = upsert(session, FormPost).values(id=post_id, at=now()).on_conflict_do_nothing()
    return session.scalar(insert.returning(FormPost.id)) is not None
