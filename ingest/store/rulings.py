"""A DM's word on a finding. It is filed under the finding's id, so it outlives a replay."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from sqlalchemy import ForeignKey, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from ingest.store.base import Base, now, upsert
from ingest.store.fights import StoredFinding
from ingest.store.sources import Source

UPHELD: Literal["upheld"] = "upheld"
OVERRULED: Literal["overruled"] = "overruled"


class StoredRuling(Base):
    __tablename__ = "rulings"

    source_id: Mapped[str] = mapped_column(ForeignKey(Source.id, ondelete="CASCADE"), primary_key=True)
    finding_id: Mapped[str] = mapped_column(primary_key=True)
    verdict: Mapped[str]
    reason: Mapped[str]
    # A name, not an account, so that it still reads right after the DM has left.
    made_by: Mapped[str]
    made_at: Mapped[datetime]


RULES_ON_FINDING = (StoredRuling.source_id == StoredFinding.source_id) & (
    StoredRuling.finding_id == StoredFinding.id
)


class Ruling(Struct, frozen=True):
    verdict: str
    reason: str
    by: str
    at: datetime


def standing_level(level: str, verdict: str | None) -> str:
    """A finding's level once a DM has spoken, or "overruled". An upheld review is a violation."""
    if verdict is None or level == "note":
        return level
    return "violation" if verdict == UPHELD else OVERRULED


def rulings_for(session: Session, fight_id: str) -> dict[str, Ruling]:
    """By finding id."""
    query = select(StoredRuling).join(StoredFinding, RULES_ON_FINDING)
    return {
        row.finding_id: Ruling(row.verdict, row.reason, row.made_by, row.made_at)
        for row in session.scalars(query.where(StoredFinding.fight_id == fight_id))
    }


def record_ruling(session: Session, finding: StoredFinding, verdict: str, reason: str, by: str) -> None:
    word = {"verdict": verdict, "reason": reason, "made_by": by, "made_at": now()}
    insert = upsert(session, StoredRuling).values(source_id=finding.source_id, finding_id=finding.id, **word)
    session.execute(insert.on_conflict_do_update(index_elements=["source_id", "finding_id"], set_=word))


def withdraw_ruling(session: Session, finding: StoredFinding) -> None:
    session.execute(delete(StoredRuling).filter_by(source_id=finding.source_id, finding_id=finding.id))
