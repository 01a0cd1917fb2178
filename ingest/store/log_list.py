"""Uploaded logs as the desk lists them."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from ingest.store.copies import LogCopy
from ingest.store.fights import StoredFight
from ingest.store.jobs import Job
from ingest.store.logs import StoredLog
from ingest.store.search import PAGE_SIZE
from ingest.store.sources import LOG, Source


@dataclass(frozen=True)
class ListedLog:
    source: Source
    state: str
    error: str | None
    fights: int
    # It has joined another log, which holds its fights.
    is_copy: bool


def count_logs(session: Session) -> int:
    return session.scalars(select(func.count()).select_from(StoredLog)).one()


def newest_logs(session: Session, page: int) -> list[ListedLog]:
    ids = select(Source.id).where(Source.kind == LOG).order_by(Source.created_at.desc())
    return logs_with_ids(session, session.scalars(ids.limit(PAGE_SIZE).offset((page - 1) * PAGE_SIZE)).all())


def logs_with_ids(session: Session, ids: Sequence[str]) -> list[ListedLog]:
    fights = select(func.count()).where(StoredFight.source_id == Source.id, ~StoredFight.retired)
    is_copy = select(LogCopy.log_id).where(LogCopy.log_id == Source.id).exists()
    its_job: ColumnElement[bool] = (Job.kind == LOG) & (Job.subject == Source.id)
    query = select(Source, Job.state, Job.error, fights.scalar_subquery(), is_copy).join(Job, its_job)
    listed = {row[0].id: ListedLog(*row) for row in session.execute(query.where(Source.id.in_(ids)))}
    return [listed[log_id] for log_id in dict.fromkeys(ids) if log_id in listed]


def same_content(session: Session, log_id: str) -> list[Source]:
    """Other uploads of the same log, which came with another roster or other rules."""
    content = select(StoredLog.content_hash).where(StoredLog.id == log_id).scalar_subquery()
    twins = select(StoredLog.id).where(StoredLog.content_hash == content, StoredLog.id != log_id)
    return list(session.scalars(select(Source).where(Source.id.in_(twins)).order_by(Source.created_at)))
