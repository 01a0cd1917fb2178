"""The durable queue's table. `ingest.jobs.queue` moves a job from state to state."""

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from ingest.store.base import Base

QUEUED = "queued"
RUNNING = "running"
DONE = "done"
FAILED = "failed"


class Job(Base):
    """One row for each thing to work on, so that requests for the same work coalesce."""

    __tablename__ = "jobs"
    __table_args__ = (Index(None, "state", "kind", "due"),)

    kind: Mapped[str] = mapped_column(primary_key=True)
    subject: Mapped[str] = mapped_column(primary_key=True)
    state: Mapped[str]
    # How often it has been asked for. If this grows during a run, another run follows.
    requests: Mapped[int]
    # Runs that ended in an error, and runs whose worker died, since it was last asked for.
    crashes: Mapped[int]
    interruptions: Mapped[int]
    # Unix time at which a queued job may start, or a running job's lease ends.
    due: Mapped[float]
    # Names the run that holds the job. Only that run may save a result.
    claim: Mapped[str | None]
    # Why it failed, in one sentence for a DM.
    error: Mapped[str | None]
