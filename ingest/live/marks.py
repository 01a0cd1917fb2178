"""A DM's word on where a live fight starts or ends, and taking it back."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from adjudicator.corrections import FightEnds, FightStarts
from adjudicator.report import Fight
from ingest.live import stretches
from ingest.service import Service
from ingest.store.channels import Channel, FightMark, add_mark, lock_channel
from ingest.store.fights import fights_under_way, load_fight
from ingest.store.sources import CHANNEL, StoredCorrection
from parser.errors import InputError

_SHOWN = 5


def end_fight(service: Service, session: Session, channel_id: str, fight_id: str, by: str) -> str:
    """Ends it where it stands, and gives its title. The others in the channel go on."""
    lock_channel(session, channel_id)
    under_way = fights_under_way(session, channel_id)
    row = next((one for one in under_way if one.id == fight_id), None)
    if row is None:
        raise InputError("That fight is no longer under way.")
    last = _last_message(load_fight(session, row.id), is_alone=len(under_way) == 1)
    mark_boundary(service, session, channel_id, FightEnds(last), by, f"ended {row.title}")
    return row.title


def _last_message(fight: Fight, *, is_alone: bool) -> str:
    """An end closes its speaker's fight, and every fight if they are in none, as a DM is."""
    rollers = {roll.roller for step in fight.trace for roll in step.rolls}
    own = [quote for quote in fight.transcript if is_alone or quote.speaker in rollers]
    return (own or fight.transcript)[-1].key


def start_with_next_message(session: Session, channel: Channel, by: str) -> None:
    if len(fights_under_way(session, channel.id)) > 1:
        raise InputError("Several fights are under way. Choose the one whose fighters start anew.")
    channel.starts_next = by


def mark_boundary(
    service: Service,
    session: Session,
    channel_id: str,
    boundary: FightStarts | FightEnds,
    by: str,
    label: str,
) -> None:
    lock_channel(session, channel_id)
    _judge_again(service, session, channel_id, boundary.message)
    add_mark(session, channel_id, boundary, by, label)


def undo_mark(service: Service, session: Session, channel_id: str, mark_id: str) -> None:
    lock_channel(session, channel_id)
    mark = next((one for one in latest_marks(session, channel_id) if str(one.correction_id) == mark_id), None)
    if mark is None:
        raise InputError("That has been undone already.")
    boundary = mark.correction.correction
    assert isinstance(boundary, FightStarts | FightEnds)
    session.delete(mark.correction)
    _judge_again(service, session, channel_id, boundary.message)


def latest_marks(session: Session, channel_id: str) -> Sequence[FightMark]:
    marks = select(FightMark).join(StoredCorrection).where(StoredCorrection.source_id == channel_id)
    return session.scalars(marks.order_by(StoredCorrection.id.desc()).limit(_SHOWN)).all()


def _judge_again(service: Service, session: Session, channel_id: str, key: str) -> None:
    stretch = stretches.stretch_with(session, channel_id, key)
    if stretch is None:
        raise InputError("This channel has no such message.")
    stretches.mark_changed(session, stretch, loosen=True)
    service.jobs.request(session, CHANNEL, channel_id)
