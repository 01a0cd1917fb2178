"""Waiting for background work without guessing how long it takes."""

import time

from sqlalchemy import select

from ingest.store.channels import Arrival
from ingest.store.jobs import QUEUED, RUNNING, Job


def wait_for(condition, seconds=60):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s"
        time.sleep(0.02)
    return value


def settle(service, seconds=60):
    """Waits until no job is queued or running. A burst of live messages waits a moment before it has one."""

    def is_idle():
        with service.db.read() as session:
            if session.scalar(select(Arrival.channel_id).limit(1)):
                return False
            return session.scalar(select(Job.kind).where(Job.state.in_([QUEUED, RUNNING])).limit(1)) is None

    wait_for(is_idle, seconds)
