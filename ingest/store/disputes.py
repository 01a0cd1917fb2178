"""Players' objections to findings, and the DMs' answers."""

from datetime import datetime, timedelta

from sqlalchemy import ForeignKey, Index, func, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from ingest.store.base import Base, now
from ingest.store.fights import StoredFight, StoredFinding
from ingest.store.sources import Source

# Players have no account and may all come through one tunnel, so the limits are on each fight's link.
MOST_AT_ONCE = 6
AT_ONCE = timedelta(minutes=10)
MOST_WAITING = 20


class Dispute(Base):
    __tablename__ = "disputes"
    __table_args__ = (Index(None, "source_id", "finding_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    source_id: Mapped[str] = mapped_column(ForeignKey(Source.id, ondelete="CASCADE"))
    finding_id: Mapped[str]
    # Whose link it came through. A correction may since have moved the finding to another fight.
    fight_id: Mapped[str] = mapped_column(ForeignKey(StoredFight.id, ondelete="CASCADE"), index=True)
    name: Mapped[str]
    comment: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now)
    answer: Mapped[str | None]
    answered_by: Mapped[str | None]
    answered_at: Mapped[datetime | None] = mapped_column(index=True)

    def settle(self, answer: str, by: str) -> None:
        self.answer, self.answered_by, self.answered_at = answer, by, now()


DISPUTES_FINDING = (Dispute.source_id == StoredFinding.source_id) & (Dispute.finding_id == StoredFinding.id)
WAITING = Dispute.answered_at.is_(None)


def disputes_for(session: Session, fight_id: str) -> list[Dispute]:
    """Those on the fight's present findings, oldest first."""
    query = select(Dispute).join(StoredFinding, DISPUTES_FINDING).where(StoredFinding.fight_id == fight_id)
    return list(session.scalars(query.order_by(Dispute.id)))


def count_waiting(session: Session) -> int:
    count = select(func.count()).select_from(Dispute).join(StoredFinding, DISPUTES_FINDING).where(WAITING)
    return session.scalars(count).one()


def has_room_for_dispute(session: Session, fight_id: str) -> bool:
    recent = select(func.count()).where(Dispute.fight_id == fight_id, Dispute.at > now() - AT_ONCE)
    waiting = sum(dispute.answer is None for dispute in disputes_for(session, fight_id))
    return session.scalars(recent).one() < MOST_AT_ONCE and waiting < MOST_WAITING


def add_dispute(session: Session, finding: StoredFinding, name: str, comment: str) -> Dispute:
    dispute = Dispute(
        source_id=finding.source_id,
        finding_id=finding.id,
        fight_id=finding.fight_id,
        name=name,
        comment=comment,
    )
    session.add(dispute)
    return dispute
