"""How far the judging of a log or a channel has got, and its report."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from adjudicator.report import LogSummary, Report
from ingest.store.fights import StoredFight, load_fight
from ingest.store.jobs import DONE, Job


@dataclass(frozen=True)
class Status:
    # "queued", "running", "done" or "failed".
    state: str
    error: str | None = None


def status_of(session: Session, kind: str, source_id: str) -> Status:
    job = session.get(Job, (kind, source_id))
    return Status(job.state, job.error) if job else Status(DONE)


def report_of(session: Session, summary: LogSummary, fights: list[StoredFight]) -> Report:
    return Report(log=summary, fights=[load_fight(session, fight.id) for fight in fights])
