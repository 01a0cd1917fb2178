"""Finding a channel's stretches, and the messages and fights in them."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import BigInteger, ColumnElement, Double, bindparam, select, tuple_
from sqlalchemy.orm import Session

from adjudicator.report import LogSummary
from ingest.live.history import Position
from ingest.store.channels import BEGINNING, ChannelMessage, Stretch
from ingest.store.fights import StoredFight

_SUMMARY = msgspec.json.Decoder(LogSummary)
_END_OF_TIME: Position = (1e18, 0, 0)


def _position(name: str) -> ColumnElement[Any]:
    kinds: list[Any] = [Double, BigInteger, BigInteger]
    return tuple_(*(bindparam(f"{name}{index}", type_=kind) for index, kind in enumerate(kinds)))


def _values(channel_id: str, **positions: Position) -> dict[str, object]:
    parts = {f"{name}{index}": part for name, parts in positions.items() for index, part in enumerate(parts)}
    return {"channel": channel_id, **parts}


# Every message runs most of these, and SQLAlchemy takes longer to build a query than to run one.
_START = (Stretch.sent_at, Stretch.seq, Stretch.arrival)
_STRETCHES = select(Stretch).where(Stretch.channel_id == bindparam("channel"))
_BACKWARDS = _STRETCHES.order_by(*(column.desc() for column in _START)).limit(1)
_AT = _BACKWARDS.where(tuple_(*_START) <= _position("at"))
_BEFORE = _BACKWARDS.where(tuple_(*_START) < _position("at"))
_AFTER = _STRETCHES.where(tuple_(*_START) > _position("at")).order_by(*_START).limit(1)
_CHANGED = _STRETCHES.where(Stretch.changes > 0)
_ANY_CHANGED = select(_CHANGED.exists())
_SUMMARIES = _STRETCHES.with_only_columns(Stretch.summary).order_by(*_START)

_PLACE = (ChannelMessage.sent_at, ChannelMessage.seq, ChannelMessage.arrival)
_OF_CHANNEL = ChannelMessage.channel_id == bindparam("channel")
_BETWEEN = (_OF_CHANNEL, tuple_(*_PLACE) >= _position("start"), tuple_(*_PLACE) < _position("end"))
_ROWS = select(*_PLACE, ChannelMessage.body).where(*_BETWEEN).order_by(*_PLACE)
_FIRST_ROWS = _ROWS.limit(bindparam("count"))
_NEWEST = select(ChannelMessage).where(_OF_CHANNEL).order_by(*(column.desc() for column in _PLACE))
_NEWEST = _NEWEST.limit(bindparam("count"))
_NEWEST_PLACE = _NEWEST.with_only_columns(*_PLACE).limit(1)
_FIGHTS = select(StoredFight.id, StoredFight.key).where(
    StoredFight.source_id == bindparam("channel"),
    StoredFight.key.in_(select(ChannelMessage.key).where(*_BETWEEN)),
    ~StoredFight.retired,
)


def open_stretch(session: Session, channel_id: str) -> Stretch:
    """The last one, where new messages land."""
    return stretch_at(session, channel_id, _END_OF_TIME)


def stretch_at(session: Session, channel_id: str, position: Position) -> Stretch:
    return session.scalars(_AT, _values(channel_id, at=position)).one()


def stretch_with(session: Session, channel_id: str, key: str) -> Stretch | None:
    message = session.get(ChannelMessage, (channel_id, key))
    return stretch_at(session, channel_id, message.position) if message else None


def before(session: Session, stretch: Stretch) -> Stretch | None:
    return session.scalar(_BEFORE, _values(stretch.channel_id, at=stretch.position))


def after(session: Session, stretch: Stretch) -> Stretch | None:
    return session.scalar(_AFTER, _values(stretch.channel_id, at=stretch.position))


def first_changed(session: Session, channel_id: str) -> Stretch | None:
    # Sorted here: asked to, the database would walk the whole channel in order.
    changed = session.scalars(_CHANGED, _values(channel_id))
    return min(changed, key=lambda stretch: stretch.position, default=None)


def any_changed(session: Session, channel_id: str) -> bool:
    session.flush()
    return bool(session.connection().scalar(_ANY_CHANGED, _values(channel_id)))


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


def _between(start: Stretch, end: Stretch | None) -> dict[str, object]:
    return _values(start.channel_id, start=start.position, end=end.position if end else _END_OF_TIME)


def rows_in(
    session: Session, start: Stretch, end: Stretch | None, beyond: int = 0
) -> list[tuple[Position, bytes]]:
    """The messages from one stretch up to another and so many `beyond`, or to the end of the channel."""
    rows = list(session.connection().execute(_ROWS, _between(start, end)).all())
    if end and beyond:
        rows += session.connection().execute(_FIRST_ROWS, _between(end, None) | {"count": beyond}).all()
    return [((sent_at, seq, arrival), body) for sent_at, seq, arrival, body in rows]


def fights_in(session: Session, start: Stretch, end: Stretch | None) -> dict[str, str]:
    """The keys of the stored fights whose first action lies there, by id."""
    return dict(session.connection().execute(_FIGHTS, _between(start, end)).all())


def newest_messages(session: Session, channel_id: str, count: int) -> Sequence[ChannelMessage]:
    """Newest first."""
    return session.scalars(_NEWEST, {"channel": channel_id, "count": count}).all()


def newest_position(session: Session, channel_id: str) -> Position:
    place = session.connection().execute(_NEWEST_PLACE, _values(channel_id)).first()
    return (place.sent_at, place.seq, place.arrival) if place else BEGINNING


def length_of(stretch: Stretch) -> int:
    """In messages, when it was last judged."""
    return _SUMMARY.decode(stretch.summary).messages if stretch.summary else 0


def summary_of(session: Session, channel_id: str) -> LogSummary | None:
    """None if there is no such channel: every channel has a stretch."""
    bodies = session.connection().scalars(_SUMMARIES, _values(channel_id)).all()
    if not bodies:
        return None
    parts = [_SUMMARY.decode(body) for body in bodies if body]
    return LogSummary(
        format="live",
        messages=sum(part.messages for part in parts),
        rolls=sum(part.rolls for part in parts),
        stray_rolls=[line for part in parts for line in part.stray_rolls],
    )
