"""How far the judging of a log or a channel has got."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from ingest.store.jobs import DONE, Job


@dataclass(frozen=True)
class Status:
    # "queued", "running", "done" or "failed".
    state: str
    error: str | None = None


def status_of(session: Session, kind: str, source_id: str) -> Status:
    job = session.get(Job, (kind, source_id))
    return Status(job.state, job.error) if job else Status(DONE)
