"""What the desk needs of wherever a fight came from, be that an uploaded log or a live channel."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from ingest.intake import replay_log
from ingest.live import channels
from ingest.live.stretches import stretch_with
from ingest.notices.announcing import announce_dispute
from ingest.service import Service
from ingest.store.copies import all_parts
from ingest.store.fights import StoredFight, StoredFinding
from ingest.store.logs import StoredLog
from ingest.store.snapshots import find_ruleset, roster_snapshot
from ingest.store.sources import CHANNEL, LOG, Source
from parser.errors import InputError
from parser.messages import Message
from parser.reading import read_logs


def messages_of(session: Session, source: Source, fight: StoredFight | None) -> list[Message]:
    if source.kind == LOG:
        return read_logs(all_parts(session, source.id)).messages
    return channels.messages_around(session, _one_of_a_channel(fight))


def roster_of(session: Session, source: Source, fight: StoredFight | None) -> Roster:
    """The roster that the fight was judged with."""
    if source.kind == LOG:
        return roster_snapshot(session, session.get_one(StoredLog, source.id).roster_id)
    return channels.facts_of(session, _one_of_a_channel(fight)).roster


def ruleset_id_of(session: Session, source: Source, fight: StoredFight | None) -> str | None:
    """The snapshot of the rules that the fight was judged by."""
    if source.kind == LOG:
        return session.scalar(select(StoredLog.ruleset_id).filter_by(id=source.id))
    stretch = stretch_with(session, source.id, _one_of_a_channel(fight).key)
    return stretch.ruleset_id if stretch else None


def ruleset_of(session: Session, source: Source, fight: StoredFight | None) -> Ruleset | None:
    return find_ruleset(session, ruleset_id_of(session, source, fight) or "")


def sent_roster(session: Session, source: Source) -> Roster | None:
    """The roster that a log was first judged with, if it has since been given another."""
    log = session.get(StoredLog, source.id)
    if log is None or log.sent_roster_id in (None, log.roster_id):
        return None
    return roster_snapshot(session, str(log.sent_roster_id))


def replay(
    service: Service,
    session: Session,
    source: Source,
    fight: StoredFight | None,
    *,
    roster: Roster | None = None,
    ruleset: Ruleset | None = None,
) -> None:
    """Has the fight judged again once this transaction ends, by its old roster and rules unless given new."""
    if source.kind == LOG:
        replay_log(service, session, source.id, roster=roster, ruleset=ruleset)
    else:
        channels.replay_fight(service, session, _one_of_a_channel(fight), roster=roster, ruleset=ruleset)


def after_ruling(service: Service, session: Session, finding: StoredFinding) -> None:
    if fight := _live_fight(session, finding):
        channels.announce_ruling(service, session, fight)


def after_disclosure(service: Service, session: Session, fight: StoredFight) -> None:
    if session.get_one(Source, fight.source_id).kind == CHANNEL:
        channels.announce_ruling(service, session, fight)


def after_dispute(service: Service, session: Session, finding: StoredFinding) -> None:
    if fight := _live_fight(session, finding):
        announce_dispute(service, session, fight, finding.actor, finding.rule)


def _live_fight(session: Session, finding: StoredFinding) -> StoredFight | None:
    is_live = session.get_one(Source, finding.source_id).kind == CHANNEL
    return session.get_one(StoredFight, finding.fight_id) if is_live else None


def _one_of_a_channel(fight: StoredFight | None) -> StoredFight:
    if fight is None:
        raise InputError("A channel is corrected one fight at a time; start from the fight’s page.")
    return fight
