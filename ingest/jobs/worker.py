"""Runs jobs: a Celery worker for each kind, each in a thread, and the timers that keep jobs moving."""

import logging
import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Self

from ingest.errors import StoppingError, StorageError
from ingest.health import record_worker
from ingest.jobs.consumer import Consumer
from ingest.jobs.kinds import JobKind, Periodic
from ingest.jobs.queue import Claim, ClaimLostError
from ingest.service import Service
from parser.errors import InputError

_SWEEP_SECONDS = 1
_STORAGE_PAUSE_SECONDS = 2
_REPEAT_WARNING_SECONDS = 30
_LATELY_SECONDS = 10
_STOP_SECONDS = 5
_CRASH = "Dicefight ran into a fault of its own while judging this; the server's output has the details."
_KILLED = "Judging was cut short, most likely because the computer ran out of memory; send a smaller log."

logger = logging.getLogger(__name__)


class Worker:
    """A context manager. Leaving it sets `service.stopping` and hands unfinished jobs back."""

    def __init__(self, service: Service, kinds: Sequence[JobKind], chores: Sequence[Periodic] = ()) -> None:
        self._service = service
        self._kinds = kinds
        self._chores = chores
        self._claims: set[Claim] = set()
        self._consumers: list[Consumer] = []
        self._quiet_until = 0.0
        # When each kind of job and each chore last ran here.
        self._last_run: dict[str | Periodic, float] = defaultdict(lambda: -math.inf)
        self._timers: list[threading.Thread] = []

    def __enter__(self) -> Self:
        service = self._service
        if service.config.embedded:
            self._attempt(partial(service.jobs.take_back, at_once=True))

        self._consumers = [
            Consumer(service.broker, kind.name, partial(self._attempt, partial(self._drain, kind)))
            for kind in self._kinds
            for _ in range(kind.threads)
        ]
        for consumer in self._consumers:
            consumer.thread.start()
        self._every(_SWEEP_SECONDS, self._sweep)
        self._every(service.config.lease_seconds / 4, self._heartbeat)
        for chore in self._chores:
            self._every(chore.seconds, partial(self._do_chore, chore))
        service.working.set()
        return self

    def __exit__(self, *_: object) -> None:
        self._service.working.clear()
        self._service.stopping.set()
        for consumer in self._consumers:
            consumer.ask_to_stop()
        for kind in self._kinds:
            for _thread in range(kind.threads):
                self._service.broker.wake(kind.name)
        deadline = time.monotonic() + _STOP_SECONDS
        for thread in [consumer.thread for consumer in self._consumers] + self._timers:
            thread.join(max(0, deadline - time.monotonic()))

    def _drain(self, kind: JobKind) -> None:
        while not self._service.stopping.is_set() and (claim := self._service.jobs.claim(kind.name)):
            self._claims.add(claim)
            try:
                with suppress(ClaimLostError):
                    self._run(kind, claim)
            finally:
                self._claims.discard(claim)
                self._last_run[kind.name] = time.monotonic()

    def _run(self, kind: JobKind, claim: Claim) -> None:
        try:
            kind.run(self._service, claim)
            if not claim.finished:
                with claim.finish():
                    pass
        except ClaimLostError:
            raise
        except StoppingError:
            claim.release()
        except StorageError:
            claim.release(pause=_STORAGE_PAUSE_SECONDS)
            raise
        except InputError as error:
            claim.fail(str(error))
        except Exception as error:
            logger.exception("The %s job for %s crashed.", kind.name, claim.subject)
            claim.crash(_KILLED if isinstance(error, MemoryError) else _CRASH)

    def _do_chore(self, chore: Periodic) -> None:
        now = time.monotonic()
        is_idle = chore.follows and all(
            now - self._last_run[kind] > _LATELY_SECONDS for kind in chore.follows
        )
        if not is_idle or now - self._last_run[chore] >= _SWEEP_SECONDS:
            self._last_run[chore] = now
            chore.run(self._service)

    def _sweep(self) -> None:
        """Finds the jobs that no message will announce: their worker died, or the broker lost it."""
        # A PC that wakes from sleep finds its own leases run out.
        self._service.jobs.take_back(sparing=self._claims.copy())
        for kind in {kind.name for kind in self._kinds}.intersection(self._service.jobs.kinds_due()):
            self._service.broker.wake(kind)

    def _heartbeat(self) -> None:
        if claims := self._claims.copy():
            self._service.jobs.renew(claims)
        record_worker(self._service)

    def _every(self, seconds: float, chore: Callable[[], None]) -> None:
        def repeat() -> None:
            self._attempt(chore)
            while not self._service.stopping.wait(seconds):
                self._attempt(chore)

        self._timers.append(threading.Thread(target=repeat, name="dicefight-timer", daemon=True))
        self._timers[-1].start()

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except StorageError as error:
            if time.monotonic() > self._quiet_until:
                self._quiet_until = time.monotonic() + _REPEAT_WARNING_SECONDS
                logger.warning("%s Work goes on when it is back.", error)
        except Exception:
            logger.exception("Background work failed.")
