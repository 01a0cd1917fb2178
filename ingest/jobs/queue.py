"""A job's life in the database: asked for, claimed under a lease, then done, retried or failed."""

import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

from sqlalchemy import bindparam, case, select, text, update
from sqlalchemy.orm import Session

from ingest.store.base import new_id
from ingest.store.database import Database, after_commit
from ingest.store.jobs import DONE, FAILED, QUEUED, RUNNING, Job

MAX_CRASHES = 3
# A worker that dies is rarely the job's fault, so it gets many more tries, at growing intervals.
MAX_INTERRUPTIONS = 20
_PROMPT_INTERRUPTIONS = 8
_LONGEST_PAUSE = 300

# Every live message runs this, and SQLAlchemy takes longer to build an upsert than to run one.
# A waiting job keeps its place in line, and a running one its lease.
_REQUEST = text("""
    INSERT INTO jobs (kind, subject, state, requests, crashes, interruptions, due)
    VALUES (:kind, :subject, 'queued', 1, 0, 0, :now)
    ON CONFLICT (kind, subject) DO UPDATE SET
        requests = jobs.requests + 1, crashes = 0, interruptions = 0, error = NULL,
        state = CASE WHEN jobs.state = 'running' THEN 'running' ELSE 'queued' END,
        due = CASE WHEN jobs.state = 'running' OR (jobs.state = 'queued' AND jobs.due < excluded.due)
                   THEN jobs.due ELSE excluded.due END
    RETURNING due
""")

_IS_DUE = (Job.state == QUEUED, Job.kind == bindparam("of_kind"), Job.due <= bindparam("now"))
_NEXT = select(Job.subject).where(*_IS_DUE).order_by(Job.due).limit(1)
_TAKE = (
    update(Job)
    .where(*_IS_DUE, Job.subject == bindparam("next"))
    .values(state=RUNNING, claim=bindparam("token"), due=bindparam("lease"))
    .returning(Job.requests)
)
_FINISH = (
    update(Job)
    .where(Job.kind == bindparam("of_kind"), Job.subject == bindparam("own"), Job.claim == bindparam("token"))
    .values(
        state=case((Job.requests == bindparam("seen"), DONE), else_=QUEUED),
        error=None,
        claim=None,
        due=bindparam("now"),
    )
)


class ClaimLostError(Exception):
    """Another worker has taken the job over, or its subject was deleted."""


class JobQueue:
    def __init__(self, db: Database, wake: Callable[[str], None], lease_seconds: float) -> None:
        self.db = db
        self.wake = wake
        self.lease_seconds = lease_seconds
        self._watched = WeakValueDictionary[tuple[str, str], threading.Event]()

    def next_finish(self, kind: str, subject: str) -> threading.Event:
        """Is set when a worker in this process next finishes a run of the job."""
        return self._watched.setdefault((kind, subject), threading.Event())

    def tell_finished(self, kind: str, subject: str) -> None:
        if watched := self._watched.pop((kind, subject), None):
            watched.set()

    def request(self, session: Session, kind: str, subject: str) -> None:
        """Asks for a run that starts after this transaction. Also the way to retry a failed job."""
        session.flush()  # so that every transaction locks the job last, and none can deadlock
        now = time.time()
        due = session.connection().scalar(_REQUEST, {"kind": kind, "subject": subject, "now": now})
        # If it was waiting or running already, a worker will come to it without being told.
        if due == now:
            after_commit(session, lambda: self.wake(kind))

    def claim(self, kind: str) -> "Claim | None":
        """Takes the job that has waited longest, if any is due."""
        due = {"of_kind": kind, "now": time.time()}
        while True:
            with self.db.read() as session:
                subject = session.connection().scalar(_NEXT, due)
            if subject is None:
                return None
            token = new_id()
            with self.db.write(synced=False) as session:
                taking = {"next": subject, "token": token, "lease": time.time() + self.lease_seconds}
                requests = session.connection().scalar(_TAKE, due | taking)
            if requests is not None:
                return Claim(self, kind, subject, token, requests)

    def renew(self, claims: Collection["Claim"]) -> None:
        with self.db.write(synced=False) as session:
            held = update(Job).where(Job.state == RUNNING, Job.claim.in_([claim.token for claim in claims]))
            session.execute(held.values(due=time.time() + self.lease_seconds))

    def take_back(self, *, at_once: bool = False, sparing: Collection["Claim"] = ()) -> None:
        """Queues the jobs whose lease has run out, or every running job if no other worker can exist."""
        abandoned = select(Job).where(Job.state == RUNNING, Job.claim.not_in([c.token for c in sparing]))
        if not at_once:
            abandoned = abandoned.where(Job.due < time.time())
        with self.db.read() as session:
            if session.scalar(abandoned.limit(1)) is None:
                return
        with self.db.write() as session:
            for job in session.scalars(abandoned.with_for_update(skip_locked=True)):
                job.interruptions += 1
                excess = job.interruptions - _PROMPT_INTERRUPTIONS
                pause = min(2**excess, _LONGEST_PAUSE) if excess > 0 else 0
                job.state, job.claim, job.due = QUEUED, None, time.time() + pause
                if job.interruptions >= MAX_INTERRUPTIONS:
                    job.state, job.error = FAILED, "The worker stopped every time that it tried this."

    def kinds_due(self) -> list[str]:
        with self.db.read() as session:
            due = select(Job.kind).where(Job.state == QUEUED, Job.due <= time.time())
            return list(session.scalars(due.distinct()))


@dataclass(eq=False)
class Claim:
    """One run of a job. No other run for the same subject can save anything while it lasts."""

    queue: JobQueue
    kind: str
    subject: str
    token: str
    requests: int
    finished: bool = False

    @contextmanager
    def finish(self, *, synced: bool = True) -> Iterator[Session]:
        """The transaction that saves the result. It commits only if this run still holds the job."""
        with self.queue.db.write(synced=synced) as session:
            yield session
            session.flush()
            run = {"of_kind": self.kind, "own": self.subject, "token": self.token, "seen": self.requests}
            if not session.connection().execute(_FINISH, run | {"now": time.time()}).rowcount:
                raise ClaimLostError
        self.finished = True
        self.queue.tell_finished(self.kind, self.subject)

    @contextmanager
    def save_part(self) -> Iterator[Session]:
        """A transaction on the way to `finish`, which likewise commits only if this run holds the job."""
        with self.queue.db.write(synced=False) as session:
            yield session
            session.flush()
            self._job(session)

    def fail(self, cause: str) -> None:
        with self.queue.db.write() as session:
            self._end(self._job(session), FAILED, cause)

    def crash(self, cause: str) -> None:
        """Sends the job to the back of the line, or fails it if it has crashed too often."""
        with self.queue.db.write() as session:
            job = self._job(session)
            job.crashes += 1
            self._end(job, FAILED if job.crashes >= MAX_CRASHES else QUEUED, cause)

    def release(self, pause: float = 0) -> None:
        """Hands the job back unharmed."""
        with self.queue.db.write() as session:
            job = self._job(session)
            self._end(job, QUEUED)
            job.due += pause

    def _job(self, session: Session) -> Job:
        job = session.get(Job, (self.kind, self.subject), with_for_update=True, populate_existing=True)
        if job is None or job.claim != self.token:
            raise ClaimLostError
        return job

    def _end(self, job: Job, state: str, error: str | None = None) -> None:
        job.state = state if job.requests == self.requests else QUEUED
        job.error = error if job.state == FAILED else None
        job.claim, job.due = None, time.time()
