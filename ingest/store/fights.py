"""Judged fights, and the tables that they are searched by. `ingest.store.saving` writes them."""

from datetime import datetime

from msgspec import Raw
from sqlalchemy import ForeignKey, Index, bindparam, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from adjudicator.report import Fight
from ingest.packing import packed_json, unpack
from ingest.store.base import Base, new_secret
from ingest.store.sources import Source


class StoredFight(Base):
    __tablename__ = "fights"
    __table_args__ = (Index(None, "source_id", "key"), Index(None, "created_at", "first_line"))

    id: Mapped[str] = mapped_column(primary_key=True)
    source_id: Mapped[str] = mapped_column(ForeignKey(Source.id, ondelete="CASCADE"))
    key: Mapped[str]
    # The secret in the players' link; None while the link is revoked.
    link_token: Mapped[str | None] = mapped_column(unique=True)
    # The latest replay did not find this fight. The row stays, so undoing a correction revives its link.
    retired: Mapped[bool]
    title: Mapped[str]
    ruleset: Mapped[str]
    first_line: Mapped[int]
    last_line: Mapped[int]
    rounds: Mapped[int]
    ending: Mapped[str]
    # Findings by level, before any DM's decision.
    violations: Mapped[int]
    reviews: Mapped[int]
    notes: Mapped[int]
    # Changes whenever the report does.
    version: Mapped[str]
    created_at: Mapped[datetime]
    updated_at: Mapped[datetime]


class FightReport(Base):
    """Kept apart so that a search reads only small rows."""

    __tablename__ = "fight_reports"

    fight_id: Mapped[str] = mapped_column(ForeignKey("fights.id", ondelete="CASCADE"), primary_key=True)
    body: Mapped[bytes]


class Combatant(Base):
    __tablename__ = "combatants"

    fight_id: Mapped[str] = mapped_column(ForeignKey("fights.id", ondelete="CASCADE"), primary_key=True)
    name_key: Mapped[str] = mapped_column(primary_key=True, index=True)
    name: Mapped[str]


class StoredFinding(Base):
    """Rewritten by a replay, so decisions refer to (source_id, id) and never to this row."""

    __tablename__ = "findings"
    __table_args__ = (Index(None, "source_id", "id"),)

    fight_id: Mapped[str] = mapped_column(ForeignKey("fights.id", ondelete="CASCADE"), primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    source_id: Mapped[str]
    rule: Mapped[str] = mapped_column(index=True)
    level: Mapped[str]
    actor: Mapped[str]
    actor_key: Mapped[str] = mapped_column(index=True)
    line: Mapped[int]
    message: Mapped[str]


_IN_ORDER = (StoredFight.first_line, StoredFight.key)
# Built once, since clients poll for it.
_LINKS_AND_REPORTS = (
    select(StoredFight.link_token, FightReport.body)
    .join(FightReport)
    .where(StoredFight.source_id == bindparam("source_id"), ~StoredFight.retired)
    .order_by(*_IN_ORDER)
)


def name_key(name: str) -> str:
    """How a name is searched for. Cut short, since PostgreSQL cannot index long text."""
    return name.casefold()[:200]


def fights_of(session: Session, source_id: str) -> list[StoredFight]:
    """The fights that the latest replay found, in the order of the report."""
    query = select(StoredFight).where(StoredFight.source_id == source_id, ~StoredFight.retired)
    return list(session.scalars(query.order_by(*_IN_ORDER)))


def fights_under_way(session: Session, source_id: str) -> list[StoredFight]:
    query = select(StoredFight).filter_by(source_id=source_id, ending="unfinished", retired=False)
    return list(session.scalars(query.order_by(*_IN_ORDER)))


def links_and_reports(session: Session, source_id: str) -> list[tuple[str | None, Raw]]:
    """The link token and the JSON of each of `fights_of`."""
    rows = session.connection().execute(_LINKS_AND_REPORTS, {"source_id": source_id})
    return [(link_token, packed_json(body)) for link_token, body in rows]


def fight_by_link(session: Session, token: str) -> StoredFight | None:
    """The link of a fight that has become part of another opens that one, unless its own is revoked."""
    fight = session.scalar(select(StoredFight).where(StoredFight.link_token == token))
    if fight is None or not fight.retired:
        return fight
    wholes = (one for one in _beside(session, fight) if one.link_token and _has_absorbed(session, one, fight))
    return next(wholes, None)


def vanished_by_link(session: Session, token: str) -> StoredFight | None:
    """One that the latest replay neither found nor made part of another."""
    fight = session.scalar(select(StoredFight).filter_by(link_token=token, retired=True))
    return (
        None
        if not fight or any(_has_absorbed(session, one, fight) for one in _beside(session, fight))
        else fight
    )


def absorbed_by(session: Session, fight: StoredFight) -> list[StoredFight]:
    """The retired fights that a replay has made part of this one."""
    return [one for one in _beside(session, fight) if _has_absorbed(session, fight, one)]


def _beside(session: Session, fight: StoredFight) -> list[StoredFight]:
    """Those on the same lines that are retired if it is not, and not if it is."""
    query = select(StoredFight).filter_by(source_id=fight.source_id, retired=not fight.retired)
    overlaps = (StoredFight.first_line <= fight.last_line, StoredFight.last_line >= fight.first_line)
    return list(session.scalars(query.where(*overlaps).order_by(*_IN_ORDER)))


def _has_absorbed(session: Session, whole: StoredFight, part: StoredFight) -> bool:
    now, then = load_fight(session, whole.id), load_fight(session, part.id)
    same_people = {one.name for one in then.combatants} <= {one.name for one in now.combatants}
    return same_people and any(quote.key == part.key for quote in now.transcript)


def load_fight(session: Session, fight_id: str) -> Fight:
    return unpack(session.scalars(select(FightReport.body).where(FightReport.fight_id == fight_id)).one())


def revoke_link(fight: StoredFight) -> None:
    fight.link_token = None


def renew_link(fight: StoredFight) -> None:
    fight.link_token = new_secret()
