"""The three shapes of background work. `ingest.duties` lists the work itself."""

from collections.abc import Callable
from dataclasses import dataclass

from ingest.jobs.queue import Claim
from ingest.service import Service


@dataclass(frozen=True)
class JobKind:
    """Durable work with a Celery queue of its own.

    `run` saves its result inside `claim.finish()`. An InputError fails the job with that sentence; any
    other error is tried again a few times first.
    """

    name: str
    run: Callable[[Service, Claim], None]
    threads: int = 1


@dataclass(frozen=True)
class Periodic:
    """A quick chore. Every worker process does it, so it must be safe to do twice at once."""

    run: Callable[[Service], None]
    seconds: float
    # Kinds of job that leave work for it. While this worker has run none lately, once a second is enough.
    follows: tuple[str, ...] = ()


# Runs in a thread of each `serve` process, and returns soon after `service.stopping` is set.
Companion = Callable[[Service], None]
