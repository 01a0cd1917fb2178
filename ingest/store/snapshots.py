"""Rosters and rulesets exactly as they were when a fight was judged. Equal ones are kept once."""

import hashlib

import msgspec
from sqlalchemy import select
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


def _body(session: Session, snapshot_id: str) -> bytes:
    return session.scalars(select(Snapshot.body).where(Snapshot.id == snapshot_id)).one()
