"""Celery's in-memory transport, changed to wait for a message where it would poll for one.

Polling often enough for live fights would cost an idle PC a few percent of a core.
"""

from typing import Any

from kombu.transport import memory


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        # Each consumer listens to one queue, so waiting on it holds up no other.
        return self._queue_for(queue).get(timeout=timeout or 1)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = 0.0
