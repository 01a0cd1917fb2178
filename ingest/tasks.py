"""The job that judges an uploaded log."""

import time
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from ingest.jobs.queue import Claim
from ingest.joining import find_original, join
from ingest.judging.cases import Case
from ingest.packing import PackedFight, pack_report
from ingest.service import Service
from ingest.store.copies import all_parts, copies_of, original_of
from ingest.store.fights import StoredFight
from ingest.store.logs import StoredLog, log_parts
from ingest.store.saving import save_fights
from ingest.store.snapshots import roster_snapshot, ruleset_snapshot
from ingest.store.sources import corrections_of

FIGHTS_AT_ONCE = 10
_BREATH_SECONDS = 0.01


def judge_log(service: Service, claim: Claim) -> None:
    with service.db.read() as session:
        log = session.get(StoredLog, claim.subject)
        if log is None or original_of(session, log.id):
            return
        case = Case(
            all_parts(session, log.id),
            roster_snapshot(session, log.roster_id),
            ruleset_snapshot(session, log.ruleset_id),
            corrections_of(session, log.id),
        )
        alone = _without_copies(session, log, case)
        is_new = session.scalar(select(StoredFight.id).filter_by(source_id=log.id).limit(1)) is None
        may_join = is_new and not log.apart and log.summary is None
    judged = service.judges.judge(case)
    original = find_original(service, log, case.parts, judged.fights) if may_join else None
    own = service.judges.judge(alone) if alone else judged if original else None
    summary, own_report = msgspec.json.encode(judged.summary), own and pack_report(own.summary, own.fights)
    # SQLite has one writer, and live channels would wait while a whole archive was saved.
    is_saved = is_new and not original and service.db.is_sqlite and _save_in_parts(claim, judged.fights)
    with claim.finish() as session:
        # Updating the log's row first also locks it against another run and against deletion.
        summarise = update(StoredLog).where(StoredLog.id == log.id).returning(StoredLog.id)
        still_there = session.scalar(summarise.values(summary=summary, own_report=own_report))
        if still_there and not is_saved and not (original and join(service, session, log, original)):
            save_fights(session, log.id, judged.fights)


def _without_copies(session: Session, log: StoredLog, case: Case) -> Case | None:
    """The API answers each upload with a report on that upload, whatever has joined it."""
    if not copies_of(session, log.id):
        return None
    roster = roster_snapshot(session, log.own_roster_id or log.roster_id)
    return replace(case, parts=log_parts(session, log.id), roster=roster)


def _save_in_parts(claim: Claim, fights: Sequence[PackedFight]) -> bool:
    """Says whether it did. If it is broken off, the next run finds these fights again and adds the rest."""
    if len(fights) <= FIGHTS_AT_ONCE or len({fight.key for fight in fights}) < len(fights):
        return False
    for start in range(0, len(fights), FIGHTS_AT_ONCE):
        with claim.save_part() as session:
            save_fights(session, claim.subject, fights[start : start + FIGHTS_AT_ONCE], replacing=())
        time.sleep(_BREATH_SECONDS)
    return True
