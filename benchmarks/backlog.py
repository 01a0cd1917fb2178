"""A backlog of uploads on PostgreSQL and Redis, two workers against one.

The workers are started and warmed first. The whole backlog is then queued in one transaction, and timed
until its last report is stored. One worker and two take turns, and the median round counts.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from sqlalchemy import select

from adjudicator.rosters.loading import load_roster
from benchmarks import corpus
from benchmarks.backends import PostgreSQL, Redis, missing_backends
from benchmarks.results import CannotRunError, Result
from benchmarks.serving import Deployment
from ingest.intake import submit_log
from ingest.service import Service
from ingest.store.jobs import DONE, FAILED, Job
from ingest.store.sources import LOG

UPLOADS, WARM_UP, ROUNDS = 60, 6, 3


def run() -> Iterator[Result]:
    if missing := missing_backends():
        raise CannotRunError(missing)
    with PostgreSQL() as postgresql, Redis() as redis:
        rounds = [[_seconds(workers, postgresql, redis) for workers in (1, 2)] for _ in range(ROUNDS)]
    one, two = (median(times) for times in zip(*rounds, strict=True))
    detail = f"{UPLOADS} logs of {len(corpus.night()) // 1000} kB in {two:.1f} s against {one:.1f} s"
    yield Result("Two workers against one", one / two, "x", at_least=1.6, detail=detail)


def _seconds(workers: int, postgresql: PostgreSQL, redis: Redis) -> float:
    settings = {"database_url": postgresql.new_database(), "broker_url": redis.url}
    with (
        tempfile.TemporaryDirectory() as folder,
        Deployment(Path(folder), **settings) as deployment,
        Service(deployment.config) as service,
    ):
        # Blank lines at the end make each upload a new one.
        night, roster = corpus.night(), load_roster(corpus.roster())
        logs = [
            submit_log(service, [night + b"\n" * n], roster=roster, apart=True).id
            for n in range(WARM_UP + UPLOADS)
        ]
        with service.db.write() as session:
            for log_id in logs[WARM_UP:]:
                session.delete(session.get_one(Job, (LOG, log_id)))
        for worker in [deployment.worker() for _ in range(workers)]:
            worker.wait_until_ready()
        _wait_until_judged(service)

        start = time.perf_counter()
        with service.db.write() as session:
            for log_id in logs[WARM_UP:]:
                service.jobs.request(session, LOG, log_id)
        _wait_until_judged(service)
        return time.perf_counter() - start


def _wait_until_judged(service: Service) -> None:
    while True:
        with service.db.read() as session:
            states = set(session.scalars(select(Job.state).distinct()))
        if FAILED in states:
            raise RuntimeError("A log of the backlog failed.")
        if states == {DONE}:
            return
        time.sleep(0.1)
