"""The one way into a channel. An event is on disk before it is acknowledged."""

import math
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from sqlalchemy import bindparam, exists, func, insert, select
from sqlalchemy.exc import IntegrityError

from ingest.live.events import Event, tidy
from ingest.service import Service
from ingest.store.channels import Arrival, Channel
from ingest.store.jobs import DONE, Job
from ingest.store.sources import CHANNEL
from parser.questions import read_question

# Each channel's allowance in each web process: so many messages in so many seconds.
BURST, WINDOW_SECONDS = 3000, 30
# While more than this many come in so long, their channels wait for `wake_channels` to wake the judge.
_BURST_MESSAGES, _BURST_SECONDS = 30, 0.75
# A burst is judged once it pauses, or has gone on for this long.
PAUSE_SECONDS = 0.15
_LONGEST_BURST_SECONDS = 2.0
_LONGEST_DELIVERY_ID = 200

_STORE = insert(Arrival)
_AFTER_A_BURST = (
    select(Arrival.channel_id)
    .group_by(Arrival.channel_id)
    .having(
        (func.max(Arrival.received_at) <= bindparam("paused"))
        | (func.min(Arrival.received_at) <= bindparam("overdue"))
        # The clock has been put back.
        | (func.max(Arrival.received_at) > bindparam("later"))
    )
)
_WITH_WORK = select(Channel.id).where(
    Channel.id.in_(_AFTER_A_BURST) | (Channel.quiet_at <= bindparam("now")),
    ~exists().where(Job.kind == CHANNEL, Job.subject == Channel.id, Job.state != DONE),
)


class NoSuchChannelError(Exception):
    pass


class TooFastError(Exception):
    pass


@dataclass
class _Waiting:
    row: dict[str, Any]
    prompt: bool
    stored: bool = False


class Intake:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        # When the last messages came, and to which channels.
        self._latest = deque([-math.inf], maxlen=_BURST_MESSAGES)
        self._busy = deque[str](maxlen=_BURST_MESSAGES)
        self._waiting = deque[_Waiting]()
        self._writing = threading.Lock()

    def accept(self, channel_id: str, event: Event, delivery_id: str = "") -> None:
        """For a caller who has proved that they may post to this channel."""
        if not self._limiter.hit(RateLimitItemPerSecond(BURST, WINDOW_SECONDS), channel_id):
            raise TooFastError
        event = tidy(event)
        row = {
            "channel_id": channel_id,
            "delivery_id": delivery_id[:_LONGEST_DELIVERY_ID],
            "received_at": time.time(),
            "body": msgspec.json.encode(event),
        }
        now = time.monotonic()
        is_asking = read_question(event.data.text or "") is not None
        in_burst = now - self._latest[0] <= _BURST_SECONDS and channel_id in self._busy.copy()
        own = _Waiting(row, prompt=is_asking or not in_burst)
        self._latest.append(now)
        self._busy.append(channel_id)
        self._waiting.append(own)
        # Whoever gets to write takes along all who are waiting, so that they share one sync to disk.
        with self._writing:
            if company := [self._waiting.popleft() for _ in range(0 if own.stored else len(self._waiting))]:
                with suppress(IntegrityError):
                    self._store(company)
        if not own.stored:
            # That failed, perhaps for another's reason, so each tries alone.
            try:
                self._store([own])
            except IntegrityError:
                raise NoSuchChannelError from None

    def _store(self, arrivals: list[_Waiting]) -> None:
        with self._service.db.write() as session:
            session.connection().execute(_STORE, [arrival.row for arrival in arrivals])
            for channel_id in sorted({arrival.row["channel_id"] for arrival in arrivals if arrival.prompt}):
                self._service.jobs.request(session, CHANNEL, channel_id)
        for arrival in arrivals:
            arrival.stored = True


def wake_channels(service: Service) -> None:
    """Asks for the channels to be judged that have taken a burst, or have gone quiet."""
    now = time.time()
    times = {
        "now": now,
        "later": now + 1,
        "paused": now - PAUSE_SECONDS,
        "overdue": now - _LONGEST_BURST_SECONDS,
    }
    with service.db.read() as session:
        channel_ids = session.connection().scalars(_WITH_WORK, times).all()
    if channel_ids:
        with service.db.write() as session:
            for channel_id in sorted(channel_ids):
                service.jobs.request(session, CHANNEL, channel_id)
