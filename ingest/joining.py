"""Has a log that holds a known fight join the log which that fight came from, so that it is judged once."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import bindparam, delete, func, select
from sqlalchemy.orm import Session

from adjudicator.rosters.loading import merge_rosters
from ingest.packing import PackedFight
from ingest.service import Service
from ingest.store.community import community_roster, community_ruleset
from ingest.store.copies import LogCopy, all_parts, copies_of, original_of
from ingest.store.fights import Combatant, FightReport, StoredFight, name_key
from ingest.store.logs import StoredLog
from ingest.store.snapshots import keep_snapshot, roster_snapshot, ruleset_snapshot
from ingest.store.sources import LOG, Source, delete_source
from parser.limits import MAX_LOG_BYTES
from parser.reading import longest_saves

MOST_FILES = 16
# How many of the newest fights between the same people are looked at, and how many logs are then read.
_MOST_RIVALS = 60
_MOST_READ = 3

_NEWEST_OF_CAST = (
    select(StoredFight.id, StoredFight.source_id, StoredFight.created_at)
    .join(Combatant)
    .join(StoredLog, StoredLog.id == StoredFight.source_id)
    .where(Combatant.name_key.in_(bindparam("cast", expanding=True)), StoredLog.id != bindparam("log"))
    .group_by(StoredFight.id)
    .having(func.count() > 1)
    .order_by(StoredFight.created_at.desc())
    .limit(_MOST_RIVALS)
    .subquery()
)
_RIVALS = (
    select(_NEWEST_OF_CAST.c.source_id, FightReport.body)
    .join_from(_NEWEST_OF_CAST, FightReport, FightReport.fight_id == _NEWEST_OF_CAST.c.id)
    .order_by(_NEWEST_OF_CAST.c.created_at.desc())
)


def find_original(
    service: Service, log: StoredLog, parts: list[bytes], fights: Sequence[PackedFight]
) -> str | None:
    alike = _with_the_same_dice(service, log.id, fights)
    with service.db.read() as session:
        likely = [one for one in alike if _may_join(session, log, one)]
    for log_id in likely[:_MOST_READ]:
        with service.db.read() as session:
            known = all_parts(session, log_id)
        together = longest_saves([*known, *parts])
        fits = len(together) <= MOST_FILES and sum(map(len, together)) <= MAX_LOG_BYTES
        if fits and service.judges.overlap(known, parts):
            return log_id
    return None


def _with_the_same_dice(service: Service, log_id: str, fights: Sequence[PackedFight]) -> list[str]:
    """The logs with a fight between the same people and with much the same dice, likeliest first."""
    casts: dict[frozenset[str], list[bytes]] = {}
    for fight in fights:
        casts.setdefault(frozenset(map(name_key, fight.combatants)), []).append(fight.body)
    votes: Counter[str] = Counter()
    for cast, own in casts.items():
        with service.db.read() as session:
            rivals = session.connection().execute(_RIVALS, {"cast": list(cast), "log": log_id}).all()
        shared = service.judges.likenesses([one.body for one in rivals], own) if rivals else []
        for rival, count in zip(rivals, shared, strict=True):
            votes[rival.source_id] += count
    return [source_id for source_id, count in votes.most_common() if count]


def _may_join(session: Session, log: StoredLog, other_id: str) -> bool:
    """Not if it was sent to be judged otherwise: the same files with another roster, or under other rules."""
    if (other := session.get(StoredLog, other_id)) is None:
        return False
    family = [other, *(session.get_one(StoredLog, copy.id) for copy in copies_of(session, other_id))]
    if other.apart or any(one.content_hash == log.content_hash for one in family):
        return False
    ours, theirs = ruleset_snapshot(session, log.ruleset_id), ruleset_snapshot(session, other.ruleset_id)
    return ours in (theirs, community_ruleset(session))


def join(service: Service, session: Session, log: StoredLog, original_id: str) -> bool:
    """False if the original has just been deleted."""
    original = session.get(StoredLog, original_id, with_for_update={"of": StoredLog, "key_share": True})
    if original is None:
        return False
    known, sent = roster_snapshot(session, original.roster_id), roster_snapshot(session, log.roster_id)
    # Sheets that were sent with the copy are meant for it. The saved ones may be newer than the fight.
    rosters = [sent, known] if sent == community_roster(session) else [known, sent]
    original.own_roster_id = original.own_roster_id or original.roster_id
    original.roster_id = keep_snapshot(session, merge_rosters(rosters))
    session.add(LogCopy(log_id=log.id, of_log_id=original_id))
    service.jobs.request(session, LOG, original_id)
    return True


def set_apart(service: Service, session: Session, log_id: str) -> None:
    """Has a copy judged as a log of its own, and its original without it."""
    if original := original_of(session, log_id):
        session.get_one(StoredLog, log_id).apart = True
        session.execute(delete(LogCopy).filter_by(log_id=log_id))
        _after_a_copy_left(service, session, original.id)
        service.jobs.request(session, LOG, log_id)


def delete_log(service: Service, session: Session, log: Source) -> None:
    """Its copies go with it. If it is a copy itself, its original is judged again without it."""
    original = original_of(session, log.id)
    for source in (*copies_of(session, log.id), log):
        delete_source(session, source.id)
    if original:
        _after_a_copy_left(service, session, original.id)


def _after_a_copy_left(service: Service, session: Session, log_id: str) -> None:
    """The sheets that came with its copies go with the last of them."""
    log = session.get_one(StoredLog, log_id)
    if log.own_roster_id and not copies_of(session, log_id):
        log.roster_id, log.own_roster_id = log.own_roster_id, None
    service.jobs.request(session, LOG, log_id)
