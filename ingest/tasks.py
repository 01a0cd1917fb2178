"""The job that judges an uploaded log."""

import msgspec
from sqlalchemy import update

from ingest.jobs.queue import Claim
from ingest.joining import find_original, join
from ingest.judging.cases import Case
from ingest.service import Service
from ingest.store.copies import all_parts, original_of
from ingest.store.logs import StoredLog
from ingest.store.saving import save_fights
from ingest.store.snapshots import roster_snapshot, ruleset_snapshot
from ingest.store.sources import corrections_of


def judge_log(service: Service, claim: Claim) -> None:
    with service.db.read() as session:
        log = session.get(StoredLog, claim.subject)
        if log is None or original_of(session, log.id):
            return
        may_join = not log.apart and log.summary is None
        case = Case(
            all_parts(session, log.id),
            roster_snapshot(session, log.roster_id),
            ruleset_snapshot(session, log.ruleset_id),
            corrections_of(session, log.id),
        )
    judged = service.judges.judge(case)
    original = find_original(service, log, case.parts, judged.fights) if may_join else None
    with claim.finish() as session:
        # Updating the log's row first also locks it against another run and against deletion.
        summarise = update(StoredLog).where(StoredLog.id == log.id).returning(StoredLog.id)
        still_there = session.scalar(summarise.values(summary=msgspec.json.encode(judged.summary)))
        if still_there and not (original and join(service, session, log, original)):
            save_fights(session, log.id, judged.fights)
