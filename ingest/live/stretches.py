"""Finding a channel's stretches, and the messages and fights in them."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Select, select, tuple_
from sqlalchemy.orm import Session

from adjudicator.report import LogSummary
from ingest.live.history import History
from ingest.live.transcript import Transcript, transcribe
from ingest.store.channels import ChannelMessage, Position, Stretch
from ingest.store.fights import StoredFight

_HISTORY = msgspec.json.Decoder(History)
_SUMMARY = msgspec.json.Decoder(LogSummary)

_START = (Stretch.sent_at, Stretch.seq, Stretch.arrival)
_PLACE = (ChannelMessage.sent_at, ChannelMessage.seq, ChannelMessage.arrival)


def history_of(body: bytes) -> History:
    return _HISTORY.decode(body)


def in_order(channel_id: str) -> Select[Any]:
    return select(Stretch).where(Stretch.channel_id == channel_id).order_by(*_START)


def _backwards(channel_id: str) -> Select[Any]:
    return in_order(channel_id).order_by(None).order_by(*(column.desc() for column in _START)).limit(1)


def open_stretch(session: Session, channel_id: str) -> Stretch:
    """The last one, where new messages land."""
    stretch: Stretch = session.scalars(_backwards(channel_id)).one()
    return stretch


def stretch_at(session: Session, channel_id: str, position: Position) -> Stretch:
    stretch: Stretch = session.scalars(_backwards(channel_id).where(tuple_(*_START) <= position)).one()
    return stretch


def stretch_with(session: Session, channel_id: str, key: str) -> Stretch | None:
    message = session.get(ChannelMessage, (channel_id, key))
    return stretch_at(session, channel_id, message.position) if message else None


def before(session: Session, stretch: Stretch) -> Stretch | None:
    earlier: Stretch | None = session.scalar(
        _backwards(stretch.channel_id).where(tuple_(*_START) < stretch.position)
    )
    return earlier


def after(session: Session, stretch: Stretch) -> Stretch | None:
    later: Stretch | None = session.scalar(
        in_order(stretch.channel_id).where(tuple_(*_START) > stretch.position).limit(1)
    )
    return later


def first_changed(session: Session, channel_id: str) -> Stretch | None:
    # Sorted here: asked to, the database would walk the whole channel in order.
    changed = session.scalars(select(Stretch).where(Stretch.channel_id == channel_id, Stretch.changes > 0))
    return min(changed, key=lambda stretch: stretch.position, default=None)


def mark_changed(session: Session, stretch: Stretch, *, loosen: bool = False) -> None:
    """Has it judged again. `loosen` also has both its ends checked for a fight that now runs over them."""
    stretch.changes += 1
    if loosen:
        stretch.loose = True
        loosen_end(session, stretch)


def loosen_end(session: Session, stretch: Stretch) -> None:
    if following := after(session, stretch):
        following.changes += 1
        following.loose = True


def _between(start: Stretch, end: Stretch | None) -> list[ColumnElement[bool]]:
    within = [ChannelMessage.channel_id == start.channel_id, tuple_(*_PLACE) >= start.position]
    return [*within, tuple_(*_PLACE) < end.position] if end else within


def transcript_of(session: Session, start: Stretch, end: Stretch | None, beyond: int = 0) -> Transcript:
    """The messages from one stretch up to another and so many `beyond`, or to the end of the channel."""
    stored = select(*_PLACE, ChannelMessage.body).order_by(*_PLACE)
    rows = list(session.connection().execute(stored.where(*_between(start, end))))
    if end and beyond:
        rows += session.connection().execute(stored.where(*_between(end, None)).limit(beyond))
    histories = [((sent_at, seq, arrival), history_of(body)) for sent_at, seq, arrival, body in rows]
    return transcribe(histories, start.first_line)


def fights_in(session: Session, start: Stretch, end: Stretch | None) -> Sequence[str]:
    """The ids of the stored fights whose first action lies there."""
    keys = select(ChannelMessage.key).where(*_between(start, end))
    theirs = (StoredFight.source_id == start.channel_id, StoredFight.key.in_(keys), ~StoredFight.retired)
    return session.scalars(select(StoredFight.id).where(*theirs)).all()


def newest_messages(session: Session, channel_id: str, count: int) -> Sequence[ChannelMessage]:
    """Newest first."""
    messages = select(ChannelMessage).where(ChannelMessage.channel_id == channel_id)
    return session.scalars(messages.order_by(*(column.desc() for column in _PLACE)).limit(count)).all()


def summary_of(session: Session, channel_id: str) -> LogSummary:
    bodies = session.scalars(in_order(channel_id).with_only_columns(Stretch.summary))
    parts = [_SUMMARY.decode(body) for body in bodies if body]
    return LogSummary(
        format="live",
        messages=sum(part.messages for part in parts),
        rolls=sum(part.rolls for part in parts),
        stray_rolls=[line for part in parts for line in part.stray_rolls],
    )
