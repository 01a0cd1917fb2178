"""Whether the service can take logs and judge them."""

import time

from ingest.service import Service
from ingest.store.community import get_setting, put_setting

_WORKER_SEEN = "worker_seen_at"


def record_worker(service: Service) -> None:
    """Tells web processes that have no worker of their own that one is alive."""
    if not service.config.embedded:
        with service.db.write() as session:
            put_setting(session, _WORKER_SEEN, str(time.time()))


def trouble(service: Service) -> str | None:
    """What is wrong, in one sentence, or None. Raises StorageError if it is the database."""
    if service.db.has_refused_a_write:
        with service.db.write() as session:
            put_setting(session, "write_checked_at", str(time.time()))
        service.db.has_refused_a_write = False
    with service.db.read() as session:
        worker_seen = float(get_setting(session, _WORKER_SEEN) or 0)
    if not service.broker.is_reachable():
        return "The broker cannot be reached."
    if not service.working.is_set() and time.time() - worker_seen > service.config.lease_seconds:
        return "No worker is running."
    return None
