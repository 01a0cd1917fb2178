"""Takes a log in: checks what is cheap to check, stores it and asks for it to be judged."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from ingest.service import Service
from ingest.store.base import new_id
from ingest.store.community import community_roster, community_ruleset
from ingest.store.copies import original_of
from ingest.store.jobs import FAILED, Job
from ingest.store.logs import LogPart, StoredLog
from ingest.store.snapshots import keep_snapshot, roster_snapshot, ruleset_snapshot
from ingest.store.sources import LOG, Source
from parser.decoding import decode
from parser.limits import check_log_size
from parser.reading import read_logs

# A log up to this size is read at once, so that a bad one is refused while the DM is still on the form.
_READ_AT_ONCE_BYTES = 128 * 1024
_HEAD_BYTES = 4096
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Accepted:
    id: str
    # The same log had come before with the same roster and rules, and `id` is that one's.
    duplicate: bool
    # Its report is by other rules, or began from another roster, than this upload would have had.
    other_rules: bool = False
    other_roster: bool = False


def submit_log(
    service: Service,
    parts: Sequence[bytes],
    *,
    name: str = "",
    by: str = "",
    roster: Roster | None = None,
    ruleset: Ruleset | None = None,
    apart: bool = False,
) -> Accepted:
    """Returns once the log is on disk. Without a roster or ruleset, the community's is used.

    Unless it is to be kept `apart`, a log that holds a known fight joins the log of that fight.
    """
    _check(parts)
    content_hash = _hash(parts)
    fingerprint = _hash([content_hash.encode(), msgspec.json.encode([roster, ruleset])])
    with service.db.read() as session:
        roster = roster or community_roster(session)
        ruleset = ruleset or community_ruleset(session)
    try:
        with service.db.write() as session:
            if earlier := _earlier(service, session, fingerprint, roster, ruleset):
                return earlier
            log = StoredLog(
                source=Source(
                    id=new_id(), kind=LOG, name=name[:_LONGEST_NAME] or "Pasted log", created_by=by
                ),
                content_hash=content_hash,
                fingerprint=fingerprint,
                size=sum(map(len, parts)),
                roster_id=(roster_id := keep_snapshot(session, roster)),
                sent_roster_id=roster_id,
                apart=apart,
                ruleset_id=keep_snapshot(session, ruleset),
            )
            session.add(log)
            session.flush()
            session.add_all(LogPart(log_id=log.id, position=n, data=part) for n, part in enumerate(parts))
            service.jobs.request(session, LOG, log.id)
    except IntegrityError:
        # On PostgreSQL, another process may have stored the same upload at the same moment.
        with service.db.write() as session:
            if earlier := _earlier(service, session, fingerprint, roster, ruleset):
                return earlier
        raise
    return Accepted(log.id, duplicate=False)


def replay_log(
    service: Service,
    session: Session,
    log_id: str,
    *,
    roster: Roster | None = None,
    ruleset: Ruleset | None = None,
) -> None:
    """Judges a log again, or retries a failed one. It keeps its roster and rules unless given others."""
    log = session.get_one(StoredLog, log_id)
    if roster is not None:
        log.roster_id, log.own_roster_id = keep_snapshot(session, roster), None
    if ruleset is not None:
        log.ruleset_id = keep_snapshot(session, ruleset)
    session.flush()
    service.jobs.request(session, LOG, log_id)


def _check(parts: Sequence[bytes]) -> None:
    size = sum(map(len, parts))
    check_log_size(size)
    if size <= _READ_AT_ONCE_BYTES:
        read_logs(parts)
    else:
        # The first bytes tell a picture or an archive from text.
        for part in parts:
            decode(part[:_HEAD_BYTES])


def _hash(pieces: Sequence[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(piece).digest() for piece in pieces)).hexdigest()


def _earlier(
    service: Service, session: Session, fingerprint: str, roster: Roster, ruleset: Ruleset
) -> Accepted | None:
    """The same upload made before. Sending a failed log again retries it."""
    log = session.scalar(select(StoredLog).where(StoredLog.fingerprint == fingerprint))
    if log is None:
        return None
    if session.get_one(Job, (LOG, log.id)).state == FAILED:
        service.jobs.request(session, LOG, log.id)
    judged = session.get_one(StoredLog, (original_of(session, log.id) or log).id)
    rosters = (roster_snapshot(session, one) for one in (judged.roster_id, log.sent_roster_id) if one)
    return Accepted(
        log.id,
        duplicate=True,
        other_rules=ruleset_snapshot(session, judged.ruleset_id) != ruleset,
        other_roster=roster not in rosters,
    )
