"""Keeps the outbox in step with a channel's fights: what to announce, and what to take back."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, exists, select
from sqlalchemy.orm import Session

from adjudicator.report import Fight, Finding
from ingest.notices.scoreboard import is_contested, scoreboard
from ingest.notices.verdicts import dispute_notice, finding_notice, summary_notice
from ingest.notices.wording import Notice
from ingest.public import PublicFight, chat_fight
from ingest.service import Service
from ingest.store.base import new_id
from ingest.store.channels import Channel
from ingest.store.disclosures import disclosures_of
from ingest.store.fights import StoredFight, load_fight
from ingest.store.notices import BOARD, FINDING, SUMMARY, NoticeAddress, StoredNotice
from ingest.store.rulings import rulings_for, standing_level

# Long enough for a proxy bot's repost, or the second half of a split message, to arrive first.
HOLD_SECONDS = 1.5

_YOUNG_ROUNDS = 2
_LAPSED = {
    FINDING: "It was put right, or later play explained it.",
    SUMMARY: "The fight did not end there.",
    BOARD: "This turned out to be no fight of its own.",
}
_KNOWN = select(StoredNotice).where(StoredNotice.channel_id == bindparam("channel"))
_HAS_A_CHAT = select(exists().where(NoticeAddress.channel_id == bindparam("channel")) | _KNOWN.exists())
_OF_FIGHTS = _KNOWN.where(StoredNotice.fight_id.in_(bindparam("fights", expanding=True)))
_OF_SUBJECTS = _KNOWN.where(StoredNotice.subject.in_(bindparam("subjects", expanding=True)))


class _Wanted(NamedTuple):
    fight_id: str
    line: int
    notice: Notice
    # It is not to be posted yet, or no longer; but once it is in the chat, it is kept up to date.
    only_if_told: bool = False
    # It has lapsed without anybody putting it right, which may be a passing misreading.
    is_doubted: bool = False


def announce_fights(
    service: Service,
    session: Session,
    channel_id: str,
    fights: Sequence[StoredFight],
    gone: Collection[str] = (),
    *,
    by_new_messages: bool = False,
) -> None:
    """Call with the channel locked. `gone` holds the ids of fights that the engine no longer finds."""
    if not ((fights or gone) and session.connection().scalar(_HAS_A_CHAT, {"channel": channel_id})):
        return
    whose = {"channel": channel_id, "fights": [*gone, *(row.id for row in fights)]}
    stored = {row.subject: row for row in session.scalars(_OF_FIGHTS, whose)}
    # While notices are off, those that wait are still kept true, since they go out once they are on again.
    is_on = session.get(NoticeAddress, channel_id) is not None
    reports = {row: load_fight(session, row.id) for row in fights}
    wanted = dict(_all_wanted(service, session, channel_id, reports))
    if moved := wanted.keys() - stored.keys():
        whose = {"channel": channel_id, "subjects": list(moved)}
        stored |= {row.subject: row for row in session.scalars(_OF_SUBJECTS, whose)}

    for subject, one in wanted.items():
        if is_on and subject not in stored and not (one.notice.withdrawn or one.only_if_told):
            stored[subject] = StoredNotice(channel_id=channel_id, subject=subject)
            session.add(stored[subject])
    for subject, row in stored.items():
        _bring_up_to_date(row, wanted.get(subject) or _lapsed(row), reports, by_new_messages)


def _bring_up_to_date(
    row: StoredNotice, wanted: _Wanted, reports: dict[StoredFight, Fight], by_new_messages: bool
) -> None:
    row.fight_id, row.line = wanted.fight_id, wanted.line
    if wanted.is_doubted and _may_come_back(row, reports, by_new_messages):
        return
    row.doubted_at = None
    is_early = wanted.only_if_told and row.post is None
    _reword(row, replace(wanted.notice, withdrawn="Not yet.") if is_early else wanted.notice)


def _lapsed(row: StoredNotice) -> _Wanted:
    why = next(words for start, words in _LAPSED.items() if row.subject.startswith(start))
    notice = replace(msgspec.json.decode(row.body, type=Notice), withdrawn=why)
    return _Wanted(row.fight_id or "", row.line, notice, is_doubted=not row.subject.startswith(SUMMARY))


def _may_come_back(row: StoredNotice, reports: dict[StoredFight, Fight], by_new_messages: bool) -> bool:
    """Half an exchange can hide a true violation, so one is struck out only once that exchange is over."""
    fights = [fight for one, fight in reports.items() if one.id == row.fight_id] or list(reports.values())
    opens = [fight.open_from for fight in fights if fight.open_from]
    if row.post is None or row.told_withdrawn or not opens:
        return False
    if row.doubted_at is None and by_new_messages:
        row.doubted_at = max(fight.last_line for fight in fights)
    return row.doubted_at is not None and min(opens) <= row.doubted_at


def announce_dispute(service: Service, session: Session, fight: StoredFight, actor: str, rule: str) -> None:
    if session.get(NoticeAddress, fight.source_id) is None:
        return
    notice = dispute_notice(fight.title, actor, rule, service.url(f"/fights/{fight.id}"))
    row = StoredNotice(channel_id=fight.source_id, subject=f"dispute:{new_id()}", line=fight.last_line)
    _reword(row, notice)
    session.add(row)


def _reword(row: StoredNotice, notice: Notice) -> None:
    body = msgspec.json.encode(notice)
    if row.body != body:
        row.body, row.due = body, row.due or time.time() + HOLD_SECONDS


def _all_wanted(
    service: Service, session: Session, channel_id: str, reports: dict[StoredFight, Fight]
) -> Iterator[tuple[str, _Wanted]]:
    shown, has_board = disclosures_of(session, channel_id), session.get_one(Channel, channel_id).scoreboard
    for row, fight in reports.items():
        link = service.fight_url(row.link_token) if row.link_token else None
        is_over = _is_over(fight, reports.values())
        cited = {line for finding in fight.findings for line in (finding.line, *finding.evidence)}
        view = chat_fight(fight, shown, quoting=cited)
        yield from _findings(session, row, fight, view, link, is_over)
        if has_board:
            is_shown = fight.ending.kind == "unfinished" and is_contested(fight)
            board = scoreboard(row.title, view, link, is_over=is_over)
            yield BOARD + row.id, _Wanted(row.id, fight.first_line, board, only_if_told=not is_shown)


def _is_over(fight: Fight, beside: Iterable[Fight]) -> bool:
    if fight.ending.kind == "unfinished" or not _is_closed(fight, fight.trace[-1].line):
        return False
    names = {one.name for one in fight.combatants}
    # If nothing ends it but that a fighter has turned to somebody else, the two may yet prove to be one.
    return fight.ending.line is not None or not any(
        other.open_from and other.rounds <= _YOUNG_ROUNDS and names & {one.name for one in other.combatants}
        for other in beside
    )


def _is_closed(fight: Fight, line: int) -> bool:
    return fight.open_from is None or line < fight.open_from


def _findings(
    session: Session, row: StoredFight, fight: Fight, view: PublicFight, link: str | None, is_over: bool
) -> Iterator[tuple[str, _Wanted]]:
    """Each of them, and the summary that counts them."""
    rulings = rulings_for(session, row.id) if fight.findings else {}
    quotes = {quote.line: quote for quote in view.transcript}
    by_level: dict[str, list[Finding]] = defaultdict(list)
    for finding in view.findings:
        ruling = rulings.get(finding.id)
        level = standing_level(finding.level, ruling.verdict if ruling else None)
        by_level[level].append(finding)
        notice = finding_notice(finding, level, ruling, quotes, link)
        waits = not (ruling or _is_closed(fight, finding.line))
        is_doubted = level == "review" and not ruling
        yield FINDING + finding.id, _Wanted(row.id, finding.line, notice, waits, is_doubted)
    if fight.ending.kind != "unfinished":
        summary = summary_notice(row.title, view, by_level["violation"], len(by_level["review"]), link)
        # One line on, so that it follows a violation in the fight's last message.
        yield SUMMARY + row.id, _Wanted(row.id, fight.last_line + 1, summary, only_if_told=not is_over)
