"""The Celery app. A message says only "look for jobs of this kind", so losing one loses nothing."""

import logging
import time
from importlib.util import find_spec
from urllib.parse import parse_qsl, urlencode, urlsplit

from celery import Celery
from kombu.exceptions import OperationalError

from ingest.config import Config
from ingest.errors import ServiceError
from ingest.store.base import new_id

WORK_TASK = "dicefight.work"
_QUIET_SECONDS = 2

logger = logging.getLogger(__name__)


class Broker:
    def __init__(self, config: Config) -> None:
        if not config.embedded and find_spec("redis") is None:
            raise ServiceError('Redis needs Dicefight to be installed with its "scale" extra.')
        # Every in-memory broker in a process shares one set of queues.
        self._prefix = f"dicefight-{new_id()}" if config.embedded else "dicefight"
        self._quiet_until = 0.0
        self._config = config
        self._sender = self.new_app()

    def new_app(self) -> Celery:
        app = Celery("dicefight", set_as_current=False)
        if self._config.embedded:
            app.conf.update(broker_url="memory://localhost", broker_transport="ingest.jobs.memory:Transport")
        else:
            limits = {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0}
            app.conf.update(broker_url=_verified(self._config.broker_url), broker_transport_options=limits)
        app.conf.update(
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            task_ignore_result=True,
            task_publish_retry=False,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            worker_cancel_long_running_tasks_on_connection_loss=True,
        )
        return app

    def queue_name(self, kind: str) -> str:
        return f"{self._prefix}.{kind}"

    def wake(self, kind: str) -> None:
        """Never raises: the job is stored already, and the next sweep wakes a worker for it."""
        if time.monotonic() < self._quiet_until:
            return
        try:
            self._sender.send_task(WORK_TASK, queue=self.queue_name(kind))
        except Exception as error:
            # So that a broker that is down does not slow every request.
            self._quiet_until = time.monotonic() + _QUIET_SECONDS
            logger.warning("The broker cannot be reached, so jobs wait in the database: %s", error)

    def is_reachable(self) -> bool:
        try:
            with self._sender.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
        except OperationalError:
            return False
        return True

    def close(self) -> None:
        self._sender.close()


def _verified(url: str) -> str:
    """Left to itself, Kombu takes any certificate. What the address says of this still stands."""
    parts = urlsplit(url)
    if parts.scheme != "rediss":
        return url
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(parts.query))
    options.setdefault("ssl_check_hostname", str("none" not in options["ssl_cert_reqs"].lower()).lower())
    return parts._replace(query=urlencode(options)).geturl()
