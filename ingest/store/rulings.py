"""A DM's word on a finding. It is filed under the finding's id, so it outlives a replay."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from sqlalchemy import ForeignKey, bindparam, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from ingest.store.base import Base, now, upsert
from ingest.store.fights import StoredFinding
from ingest.store.sources import Source

UPHELD: Literal["upheld"] = "upheld"
OVERRULED: Literal["overruled"] = "overruled"
WITHDRAWN: Literal["withdrawn"] = "withdrawn"


class Ruling(Struct, frozen=True):
    verdict: str
    reason: str
    by: str
    at: datetime


class _Word:
    verdict: Mapped[str]
    reason: Mapped[str]
    # A name, not an account, so that it still reads right after the DM has left.
    made_by: Mapped[str]
    made_at: Mapped[datetime]

    @property
    def ruling(self) -> Ruling:
        return Ruling(self.verdict, self.reason, self.made_by, self.made_at)


class StoredRuling(_Word, Base):
    """The ruling that stands."""

    __tablename__ = "rulings"

    source_id: Mapped[str] = mapped_column(ForeignKey(Source.id, ondelete="CASCADE"), primary_key=True)
    finding_id: Mapped[str] = mapped_column(primary_key=True)


class PastRuling(_Word, Base):
    """Every ruling and withdrawal, the standing one included."""

    __tablename__ = "ruling_history"

    id: Mapped[int] = mapped_column(primary_key=True)
    source_id: Mapped[str] = mapped_column(ForeignKey(Source.id, ondelete="CASCADE"), index=True)
    finding_id: Mapped[str]


RULES_ON_FINDING = (StoredRuling.source_id == StoredFinding.source_id) & (
    StoredRuling.finding_id == StoredFinding.id
)
# Built once, since a live message may run it.
_OF_FIGHT = (
    select(StoredRuling)
    .join(StoredFinding, RULES_ON_FINDING)
    .where(StoredFinding.fight_id == bindparam("fight"))
)


def standing_level(level: str, verdict: str | None) -> str:
    """A finding's level once a DM has spoken, or "overruled". An upheld review is a violation."""
    if verdict is None or level == "note":
        return level
    return "violation" if verdict == UPHELD else OVERRULED


def rulings_for(session: Session, fight_id: str) -> dict[str, Ruling]:
    """By finding id."""
    return {row.finding_id: row.ruling for row in session.scalars(_OF_FIGHT, {"fight": fight_id})}


def history_for(session: Session, fight_id: str) -> dict[str, list[Ruling]]:
    """By finding id, oldest first."""
    its = (PastRuling.source_id == StoredFinding.source_id) & (PastRuling.finding_id == StoredFinding.id)
    query = select(PastRuling).join(StoredFinding, its).where(StoredFinding.fight_id == fight_id)
    history: dict[str, list[Ruling]] = {}
    for row in session.scalars(query.order_by(PastRuling.id)):
        history.setdefault(row.finding_id, []).append(row.ruling)
    return history


def record_ruling(session: Session, finding: StoredFinding, verdict: str, reason: str, by: str) -> None:
    its = {"source_id": finding.source_id, "finding_id": finding.id}
    word = {"verdict": verdict, "reason": reason, "made_by": by, "made_at": now()}
    session.add(PastRuling(**its, **word))
    if verdict == WITHDRAWN:
        session.execute(delete(StoredRuling).filter_by(**its))
    else:
        insert = upsert(session, StoredRuling).values(**its, **word)
        session.execute(insert.on_conflict_do_update(index_elements=list(its), set_=word))
