"""The one way into a channel. An event is on disk before it is acknowledged."""

import threading
import time
from collections import defaultdict

import msgspec
from sqlalchemy import exists, insert, select
from sqlalchemy.exc import IntegrityError

from ingest.live.events import Event, tidy
from ingest.service import Service
from ingest.store.channels import Arrival, Channel
from ingest.store.jobs import DONE, Job
from ingest.store.sources import CHANNEL

# Each channel's allowance in each web process: so many messages at once, and so many more each second.
BURST, PER_SECOND = 3000, 100
# Faster than this, messages no longer wake the judge one by one: `wake_channels` does it for all of them.
_PROMPT_BURST, _PROMPT_PER_SECOND = 10, 25
_LONGEST_DELIVERY_ID = 200

_STORE = insert(Arrival)


class NoSuchChannelError(Exception):
    pass


class TooFastError(Exception):
    pass


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._at = float(burst), time.monotonic()
        self._lock = threading.Lock()

    def take(self) -> bool:
        with self._lock:
            now = time.monotonic()
            self._left = min(self._burst, self._left + (now - self._at) * self._per_second)
            self._at = now
            if self._left < 1:
                return False
            self._left -= 1
            return True


class Intake:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._allowed = defaultdict[str, Allowance](lambda: Allowance(BURST, PER_SECOND))
        self._prompt = defaultdict[str, Allowance](lambda: Allowance(_PROMPT_BURST, _PROMPT_PER_SECOND))

    def accept(self, channel_id: str, event: Event, delivery_id: str = "") -> None:
        """For a caller who has proved that they may post to this channel."""
        if not self._allowed[channel_id].take():
            raise TooFastError
        arrival = {
            "channel_id": channel_id,
            "delivery_id": delivery_id[:_LONGEST_DELIVERY_ID],
            "received_at": time.time(),
            "body": msgspec.json.encode(tidy(event)),
        }
        try:
            with self._service.db.write() as session:
                session.connection().execute(_STORE, arrival)
                if self._prompt[channel_id].take():
                    self._service.jobs.request(session, CHANNEL, channel_id)
        except IntegrityError:
            raise NoSuchChannelError from None


def wake_channels(service: Service) -> None:
    """Asks for the channels to be judged that have taken a burst, or have gone quiet."""
    is_busy = exists().where(Job.kind == CHANNEL, Job.subject == Channel.id, Job.state != DONE)
    has_work = exists().where(Arrival.channel_id == Channel.id) | (Channel.quiet_at <= time.time())
    with service.db.read() as session:
        channel_ids = session.scalars(select(Channel.id).where(has_work, ~is_busy)).all()
    if channel_ids:
        with service.db.write() as session:
            for channel_id in sorted(channel_ids):
                service.jobs.request(session, CHANNEL, channel_id)
