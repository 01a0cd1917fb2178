"""One Celery worker, running in a thread of this process."""

import socket
import threading
from collections.abc import Callable
from typing import Any

from celery import Celery
from celery.bootsteps import CLOSE  # type: ignore[attr-defined]

from ingest.jobs.broker import WORK_TASK, Broker


class Consumer:
    """Calls `work` for each message on one kind's queue.

    The solo pool works in the thread that listens, so a busy worker takes no message that an idle one
    could have. A WorkController, unlike `celery worker`, installs no signal handlers.
    """

    def __init__(self, broker: Broker, kind: str, work: Callable[[], None]) -> None:
        self._broker, self._kind, self._work = broker, kind, work
        self._stopping = threading.Event()
        self._app, self._controller = self._build()
        self.thread = threading.Thread(target=self._run, name=f"celery-{kind}", daemon=True)

    def ask_to_stop(self) -> None:
        """The thread ends after its next message, or after two seconds without one."""
        self._stopping.set()
        self._controller.consumer.blueprint.state = CLOSE

    def _build(self) -> tuple[Celery, Any]:
        # A Celery app listens to one set of queues, so each consumer needs its own.
        app = self._broker.new_app()

        @app.task(name=WORK_TASK, shared=False, lazy=False)
        def look_for_jobs() -> None:
            self._work()

        return app, app.WorkController(
            hostname=f"{self._kind}@{socket.gethostname()}",
            queues=[self._broker.queue_name(self._kind)],
            pool_cls="solo",
            concurrency=1,
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._app.set_current()  # for this thread only
            self._controller.start()
            self._controller.stop()
            self._app.close()
            # Celery gives up on errors that it does not know, such as a Redis that is out of memory.
            if not self._stopping.wait(1):
                self._app, self._controller = self._build()
