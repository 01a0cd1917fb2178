"""Works acknowledged events into a channel's messages, and marks the stretches that they change."""

from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session

from adjudicator.corrections import FightStarts
from ingest.live import stretches
from ingest.live.events import Event, Posted, seconds
from ingest.live.history import History, Position, heard, read_history
from ingest.live.questions import note_question
from ingest.store.channels import BEGINNING, Arrival, Channel, ChannelMessage, add_mark
from parser.questions import read_question

# After this long with no message, nobody is still about to put anything right.
QUIET_SECONDS = 3600.0
# Messages that were already that old on arrival are a backlog, which is over once they stop coming.
BACKLOG_SECONDS = 8.0
# How long notices wait after a message, and after one that came out of order and so may have company.
SETTLE_SECONDS = 0.75
DISORDER_SECONDS = 3.0

_BATCH = 500
_TICK = 0.001
_EVENT = msgspec.json.Decoder(Event)
_WAITING = (
    select(Arrival).where(Arrival.channel_id == bindparam("channel")).order_by(Arrival.id).limit(_BATCH)
)
_DONE = delete(Arrival).where(Arrival.id == bindparam("arrival"))
_KNOWN = select(ChannelMessage).where(
    ChannelMessage.channel_id == bindparam("channel"),
    ChannelMessage.key.in_(bindparam("keys", expanding=True)),
)


def work_in_arrivals(session: Session, channel: Channel) -> bool:
    """Takes one batch, so that a flood never holds the database for long. Says whether it was full."""
    arrivals = session.connection().execute(_WAITING, {"channel": channel.id}).all()
    if not arrivals:
        return False
    events = [_EVENT.decode(arrival.body) for arrival in arrivals]
    with session.no_autoflush:
        batch = _Batch(session, channel, {str(event.data.id) for event in events})
        for arrival, event in zip(arrivals, events, strict=True):
            batch.take(event, arrival.delivery_id, arrival.received_at)
        batch.mark_stretches()
    session.connection().execute(_DONE, [{"arrival": arrival.id} for arrival in arrivals])
    return len(arrivals) == _BATCH


def _may_open_a_fight(posted: Posted) -> bool:
    """The engine passes over the game's own lines, a bot's talk and questions, and a start with them."""
    return bool(posted.author) and not posted.bot and not read_question(posted.text or "")


class _Batch:
    def __init__(self, session: Session, channel: Channel, keys: set[str]) -> None:
        self._session = session
        self._channel = channel
        known = session.scalars(_KNOWN, {"channel": channel.id, "keys": list(keys)})
        self._rows = {row.key: row for row in known}
        self._newest = stretches.newest_position(session, channel.id)
        # Where something changed, and whether a message was slipped in there behind newer ones.
        self._changes: list[tuple[Position, bool]] = []

    def take(self, event: Event, delivery_id: str, received_at: float) -> None:
        key = str(event.data.id)
        row = self._rows.get(key)
        old = read_history(row.body) if row else None
        new = heard(old, self._dated(event, received_at), delivery_id, self._newest[0] + _TICK)
        if new == old:
            return
        if row is None:
            self._channel.arrivals += 1
            row = self._rows[key] = ChannelMessage(channel_id=self._channel.id, key=key)
            row.move_to((BEGINNING[0], 0, self._channel.arrivals))
            self._session.add(row)
        row.body = msgspec.json.encode(new)
        late = new.is_known and self._place(row, new, was_known=bool(old and old.is_known))
        if new.edits or not read_question(new.posted.text or ""):
            self._set_timers(received_at, late)
        elif event.type == "message.created" and not new.deleted:
            note_question(self._session, self._channel, new.posted, received_at)

    def _dated(self, event: Event, received_at: float) -> Event:
        """A message without a time goes last, even if this computer's clock has been put back."""
        if event.type != "message.created" or event.data.sent_at:
            return event
        sent_at = received_at
        if 0 <= self._newest[0] - sent_at < QUIET_SECONDS:
            sent_at = self._newest[0] + _TICK
        return Event(event.type, replace(event.data, sent_at=datetime.fromtimestamp(sent_at, UTC)))

    def _place(self, row: ChannelMessage, history: History, *, was_known: bool) -> bool:
        """Puts the message where it belongs, and says whether that is behind newer ones."""
        posted = history.posted
        assert posted.sent_at
        position = (seconds(posted.sent_at), posted.seq or 0, row.arrival)
        if was_known:
            self._changes.append((row.position, position != row.position))
        if position == row.position:
            return False
        row.move_to(position)
        late = position < self._newest
        self._changes.append((position, late))
        if not late:
            self._newest = position
            if (dm := self._channel.starts_next) is not None and _may_open_a_fight(posted):
                label = f"started a new fight with a message of {posted.author}’s"
                add_mark(self._session, row.channel_id, FightStarts(row.key), dm, label)
                self._channel.starts_next = None
        return late

    def _set_timers(self, received_at: float, late: bool) -> None:
        channel = self._channel
        quiet_at = min(self._newest[0], received_at) + QUIET_SECONDS
        channel.quiet_at = max(quiet_at, received_at + BACKLOG_SECONDS)
        wait = DISORDER_SECONDS if late else SETTLE_SECONDS
        channel.unsettled_until = max(channel.unsettled_until, received_at + wait)

    def mark_stretches(self) -> None:
        session, channel_id = self._session, self._channel.id
        changes = sorted(self._changes)
        last = stretch = stretches.open_stretch(session, channel_id)
        while changes:
            if changes[-1][0] < stretch.position:
                stretch = stretches.stretch_at(session, channel_id, changes[-1][0])
            loosen = stretch is not last
            while changes and changes[-1][0] >= stretch.position:
                loosen |= changes.pop()[1]
            stretches.mark_changed(session, stretch, loosen=loosen)
