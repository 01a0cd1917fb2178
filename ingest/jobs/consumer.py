"""One Celery worker, running in a thread of this process."""

import socket
import threading
from collections.abc import Callable
from typing import Any

from celery.bootsteps import CLOSE

from ingest.jobs.broker import WORK_TASK, Broker


class Consumer:
    """Calls `work` for each message on one kind's queue.

    The solo pool works in the thread that listens, so a busy worker takes no message that an idle one
    could have. A WorkController, unlike `celery worker`, installs no signal handlers.
    """

    def __init__(self, broker: Broker, kind: str, work: Callable[[], None]) -> None:
        self._broker, self._kind = broker, kind
        # A Celery app listens to one set of queues, so each consumer needs its own.
        self._app = broker.new_app()

        @self._app.task(name=WORK_TASK, shared=False, lazy=False)
        def look_for_jobs() -> None:
            work()

        self._controller: Any = self._app.WorkController(
            hostname=f"{kind}@{socket.gethostname()}",
            queues=[broker.queue_name(kind)],
            pool_cls="solo",
            concurrency=1,
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        self.thread = threading.Thread(target=self._run, name=f"celery-{kind}", daemon=True)

    def ask_to_stop(self) -> None:
        """The thread ends after its next message, or after two seconds without one."""
        self._controller.consumer.blueprint.state = CLOSE
        self._broker.wake(self._kind)

    def _run(self) -> None:
        self._controller.start()
        self._controller.stop()
        self._app.close()
