"""What a DM does with a channel."""

from sqlalchemy import bindparam, delete, exists, func, select
from sqlalchemy.orm import Session

from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from ingest.live import signatures, stretches
from ingest.live.facts import current_facts, pin, pinned_facts
from ingest.live.transcript import transcribe
from ingest.live.window import Facts
from ingest.notices.announcing import announce_fights
from ingest.notices.outbox import set_notice_address
from ingest.service import Service
from ingest.status import Status
from ingest.store.base import new_id, new_secret
from ingest.store.channels import BEGINNING, Arrival, Channel, Stretch, lock_channel
from ingest.store.fights import StoredFight, fights_under_way
from ingest.store.jobs import DONE, FAILED, QUEUED, Job
from ingest.store.notices import BOARD, StoredNotice
from ingest.store.snapshots import keep_snapshot
from ingest.store.sources import CHANNEL, Source
from parser.errors import InputError
from parser.messages import Message

LONGEST_NAME = 200

_STATUS = (
    select(
        Job.state,
        Job.error,
        exists().where(Arrival.channel_id == Channel.id),
        select(func.min(Stretch.first_line))
        .where(Stretch.channel_id == Channel.id, Stretch.failed)
        .scalar_subquery(),
    )
    .outerjoin_from(Channel, Job, (Job.kind == CHANNEL) & (Job.subject == Channel.id))
    .where(Channel.id == bindparam("id"))
)


def create_channel(
    service: Service,
    name: str,
    *,
    by: str = "",
    roster: Roster | None = None,
    ruleset: Ruleset | None = None,
    notify_url: str = "",
    scoreboard: bool = False,
) -> Channel:
    """Without a roster or ruleset, each fight takes the community's as they are when it begins."""
    name = _checked_name(name)
    with service.db.write() as session:
        channel = Channel(
            source=Source(id=new_id(), kind=CHANNEL, name=name, created_by=by),
            scoreboard=scoreboard,
            roster_id=roster and keep_snapshot(session, roster),
            ruleset_id=ruleset and keep_snapshot(session, ruleset),
        )
        new_secrets(channel)
        session.add(channel)
        session.flush()
        first = Stretch(channel_id=channel.id, first_line=1, changes=1)
        first.move_to(BEGINNING)
        session.add(first)
        set_notice_address(service, session, channel.id, notify_url)
        # Judging nothing starts the judging process, so that the first message need not wait for it.
        service.jobs.request(session, CHANNEL, channel.id)
    return channel


def _checked_name(name: str) -> str:
    name = name.replace("\0", "").strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A channel needs a name of up to {LONGEST_NAME} characters.")
    return name


def new_secrets(channel: Channel) -> None:
    """The old ones stop working. A relay keeps its messages until it is given the new secret."""
    channel.secret, channel.nwnx_token = signatures.new_secret(), new_secret()


def channel_status(session: Session, channel_id: str) -> Status:
    """Done only when every acknowledged message has been judged."""
    found = session.connection().execute(_STATUS, {"id": channel_id}).first()
    state, error, has_arrivals, line = found or (None, None, False, None)
    if state not in (None, DONE):
        return Status(state, error)
    if has_arrivals:
        return Status(QUEUED)
    if line:
        cause = "the server's output has the details"
        return Status(
            FAILED, f"Dicefight ran into a fault of its own judging from message {line} on; {cause}."
        )
    return Status(DONE)


def retry_channel(service: Service, session: Session, channel_id: str) -> None:
    lock_channel(session, channel_id)
    for stretch in session.scalars(
        select(Stretch).where(Stretch.channel_id == channel_id, Stretch.failed)
    ).all():
        stretches.mark_changed(session, stretch)
    service.jobs.request(session, CHANNEL, channel_id)


def rename_channel(channel: Channel, name: str) -> None:
    channel.source.name = _checked_name(name)


def set_rules(session: Session, channel: Channel, ruleset: Ruleset | None) -> None:
    """For the fights that begin from now on. None means the community's."""
    channel.ruleset_id = keep_snapshot(session, ruleset) if ruleset else None


def set_scoreboard(service: Service, session: Session, channel: Channel, is_on: bool) -> None:
    """Boards that are in the chat stay as they were when it is turned off."""
    lock_channel(session, channel.id)
    channel.scoreboard = is_on
    if is_on:
        announce_fights(service, session, channel.id, fights_under_way(session, channel.id))
    else:
        boards = (StoredNotice.channel_id == channel.id, StoredNotice.subject.startswith(BOARD))
        session.execute(delete(StoredNotice).where(*boards))


def replay_fight(
    service: Service,
    session: Session,
    fight: StoredFight,
    *,
    roster: Roster | None = None,
    ruleset: Ruleset | None = None,
) -> None:
    """Judges a fight's stretch again. It keeps its roster and rules unless given others."""
    lock_channel(session, fight.source_id)
    stretch, facts = _stretch_of(session, fight), facts_of(session, fight)
    pin(session, stretch, Facts(roster or facts.roster, ruleset or facts.ruleset))
    stretches.mark_changed(session, stretch, loosen=True)
    service.jobs.request(session, CHANNEL, fight.source_id)


def announce_ruling(service: Service, session: Session, fight: StoredFight) -> None:
    """Updates the chat's notices after a DM has ruled on a finding, or taken a ruling back."""
    lock_channel(session, fight.source_id)
    announce_fights(service, session, fight.source_id, [fight])


def facts_of(session: Session, fight: StoredFight) -> Facts:
    pinned = pinned_facts(session, _stretch_of(session, fight))
    return pinned or current_facts(session, session.get_one(Channel, fight.source_id))


def messages_around(session: Session, fight: StoredFight) -> list[Message]:
    """The fight's whole stretch, numbered as its report is."""
    stretch = _stretch_of(session, fight)
    rows = stretches.rows_in(session, stretch, stretches.after(session, stretch))
    return transcribe(rows, stretch.first_line).messages


def _stretch_of(session: Session, fight: StoredFight) -> Stretch:
    stretch = stretches.stretch_with(session, fight.source_id, fight.key)
    return stretch or stretches.open_stretch(session, fight.source_id)
