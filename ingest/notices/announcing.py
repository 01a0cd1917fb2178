"""Keeps the outbox in step with a channel's fights: what to announce, and what to take back."""

import time
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from adjudicator.explanations import explain
from adjudicator.report import Fight, Finding
from ingest.notices.scoreboard import how_it_ended, is_contested, scoreboard
from ingest.notices.wording import Notice, plain
from ingest.public import PublicFight, PublicQuote, chat_fight
from ingest.service import Service
from ingest.store.base import new_id
from ingest.store.channels import Channel
from ingest.store.disclosures import disclosures_of
from ingest.store.fights import StoredFight, load_fight
from ingest.store.notices import BOARD, FINDING, SUMMARY, NoticeAddress, StoredNotice
from ingest.store.rulings import OVERRULED, Ruling, rulings_for, standing_level
from parser.errors import InputError

# Long enough for a proxy bot's repost, or the second half of a split message, to arrive first.
HOLD_SECONDS = 1.5

_MOST_QUOTES = 3
_YOUNG_ROUNDS = 2
_LAPSED = {
    FINDING: "It was put right, or later play explained it.",
    SUMMARY: "The fight did not end there.",
    BOARD: "This turned out to be no fight of its own.",
}
_KNOWN = select(StoredNotice).where(StoredNotice.channel_id == bindparam("channel"))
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
    if not (fights or gone):
        return
    whose = {"channel": channel_id, "fights": [*gone, *(row.id for row in fights)]}
    stored = {row.subject: row for row in session.scalars(_OF_FIGHTS, whose)}
    # While notices are off, those that wait are still kept true, since they go out once they are on again.
    is_on = session.get(NoticeAddress, channel_id) is not None
    if not (is_on or stored):
        return
    reports = {row.id: load_fight(session, row.id) for row in fights}
    wanted = dict(_all_wanted(service, session, fights, reports))
    if moved := wanted.keys() - stored.keys():
        whose = {"channel": channel_id, "subjects": list(moved)}
        stored |= {row.subject: row for row in session.scalars(_OF_SUBJECTS, whose)}

    for subject, one in wanted.items():
        if is_on and subject not in stored and not (one.notice.withdrawn or one.only_if_told):
            stored[subject] = StoredNotice(channel_id=channel_id, subject=subject)
            session.add(stored[subject])
    for subject, row in stored.items():
        one = wanted.get(subject) or _lapsed(row)
        row.fight_id, row.line = one.fight_id, one.line
        if one.is_doubted and _may_come_back(row, reports, by_new_messages):
            continue
        row.doubted_at = None
        is_early = one.only_if_told and row.post is None
        _reword(row, replace(one.notice, withdrawn="Not yet.") if is_early else one.notice)


def _lapsed(row: StoredNotice) -> _Wanted:
    why = next(words for start, words in _LAPSED.items() if row.subject.startswith(start))
    notice = replace(msgspec.json.decode(row.body, type=Notice), withdrawn=why)
    return _Wanted(row.fight_id or "", row.line, notice, is_doubted=not row.subject.startswith(SUMMARY))


def _may_come_back(row: StoredNotice, reports: dict[str, Fight], by_new_messages: bool) -> bool:
    """Half an exchange can hide a true violation, so one is struck out only once that exchange is over."""
    fights = [reports[row.fight_id]] if row.fight_id in reports else list(reports.values())
    opens = [fight.open_from for fight in fights if fight.open_from]
    if row.post is None or row.told_withdrawn or not opens:
        return False
    if row.doubted_at is None and by_new_messages:
        row.doubted_at = max(fight.last_line for fight in fights)
    return row.doubted_at is not None and min(opens) <= row.doubted_at


def announce_dispute(service: Service, session: Session, fight: StoredFight, actor: str, rule: str) -> None:
    """The comment stays on the desk: anyone with the link can write one, and players may read this chat."""
    if session.get(NoticeAddress, fight.source_id) is None:
        return
    notice = Notice(
        f"💬 A finding is disputed: **{plain(actor, 80)}**, {_rule_name(rule)}",
        f"The fight is {plain(fight.title, 200)}. A DM can answer on the desk.",
        link=service.url(f"/fights/{fight.id}"),
    )
    row = StoredNotice(channel_id=fight.source_id, subject=f"dispute:{new_id()}", line=fight.last_line)
    _reword(row, notice)
    session.add(row)


def _reword(row: StoredNotice, notice: Notice) -> None:
    body = msgspec.json.encode(notice)
    if row.body != body:
        row.body, row.due = body, row.due or time.time() + HOLD_SECONDS


def _all_wanted(
    service: Service, session: Session, rows: Sequence[StoredFight], reports: dict[str, Fight]
) -> Iterator[tuple[str, _Wanted]]:
    for row in rows:
        fight = reports[row.id]
        link = service.fight_url(row.link_token) if row.link_token else None
        is_over = _is_over(fight, reports.values())
        yield from _notices(session, row, fight, link, is_over)
        if session.get_one(Channel, row.source_id).scoreboard:
            is_shown = fight.ending.kind == "unfinished" and is_contested(fight)
            view = chat_fight(fight, disclosures_of(session, row.source_id))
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


def _notices(
    session: Session, row: StoredFight, fight: Fight, link: str | None, is_over: bool
) -> Iterator[tuple[str, _Wanted]]:
    rulings = rulings_for(session, row.id) if fight.findings else {}
    levels = {
        finding.id: standing_level(
            finding.level, rulings[finding.id].verdict if finding.id in rulings else None
        )
        for finding in fight.findings
    }
    if not fight.findings and fight.ending.kind == "unfinished":
        return
    view = _as_players_see(session, row, fight)
    standing = [finding for finding in view.findings if levels[finding.id] == "violation"]
    quotes = {quote.line: quote for quote in view.transcript}
    for finding in view.findings:
        level = levels[finding.id]
        notice = Notice(
            f"⚠️ **{plain(finding.actor, 80)}**: {_rule_name(finding.rule)}",
            _detail(finding),
            tuple(_quoted(finding, quotes)),
            link,
            withdrawn=None if level == "violation" else _why_not(finding, level, rulings.get(finding.id)),
        )
        is_ruled = finding.id in rulings
        waits = not (is_ruled or _is_closed(fight, finding.line))
        yield (
            FINDING + finding.id,
            _Wanted(row.id, finding.line, notice, waits, level == "review" and not is_ruled),
        )
    if fight.ending.kind != "unfinished":
        summary = _summary(row, view, standing, sum(level == "review" for level in levels.values()), link)
        # One line on, so that it follows a violation in the fight's last message.
        yield SUMMARY + row.id, _Wanted(row.id, fight.last_line + 1, summary, only_if_told=not is_over)


def _detail(finding: Finding) -> str:
    mattered = f" Did it matter? {plain(finding.impact)}" if finding.impact else ""
    return plain(finding.message, 600) + mattered


def _as_players_see(session: Session, row: StoredFight, fight: Fight) -> PublicFight:
    lines = {line for finding in fight.findings for line in (finding.line, *finding.evidence)}
    return chat_fight(fight, disclosures_of(session, row.source_id), quoting=lines)


def _quoted(finding: Finding, quotes: dict[int, PublicQuote]) -> Iterator[str]:
    others = [line for line in finding.evidence if line != finding.line]
    for line in sorted([finding.line, *others[-(_MOST_QUOTES - 1) :]]):
        if quote := quotes.get(line):
            speaker = plain(quote.speaker, 80)
            if quote.earlier:
                yield f"{speaker}, before an edit: {plain(quote.earlier[0], 200)}"
            yield f"{speaker}{', since deleted' if quote.deleted else ''}: {plain(quote.text, 200)}"


def _why_not(finding: Finding, level: str, ruling: Ruling | None) -> str:
    if level == OVERRULED and ruling:
        return f"Overruled by a DM. {plain(ruling.reason)}".strip()
    now = "Now a question for a DM." if level == "review" else "No longer a violation."
    return f"{now} {plain(finding.reason or '')}".strip()


def _summary(
    row: StoredFight, fight: PublicFight, violations: list[Finding], reviews: int, link: str | None
) -> Notice:
    sentences = [how_it_ended(fight.ending, fight.rounds)]
    by_player = Counter(finding.actor for finding in violations)
    tally = ", ".join(f"{plain(actor, 80)} {count}" for actor, count in by_player.items())
    unchecked, unplaced = {entry.rule for entry in fight.unchecked}, fight.coverage.unplaced
    if violations:
        sentences += [f"Violations: {tally}.", *_undone(fight, violations)]
    else:
        sentences.append(
            f"No violation was found{' in what could be checked' * bool(unchecked or unplaced)}."
        )
    if reviews:
        sentences.append(f"For a DM to review: {reviews}.")
    if unchecked:
        sentences.append(f"Rules that could not be checked: {len(unchecked)}.")
    if unplaced:
        sentences.append(f"Places that could not be followed: {len(unplaced)}.")
    return Notice(f"🏁 **Fight over: {plain(row.title, 200)}**", " ".join(sentences), link=link)


def _undone(fight: PublicFight, violations: list[Finding]) -> Iterator[str]:
    """Says nothing once a ruling has changed the violations, since the engine undid the ones it found."""
    found = [finding for finding in fight.findings if finding.level == "violation"]
    if fight.undone is None or violations != found:
        return
    played = {one.name: one.hp for one in fight.combatants}
    if changed := [
        f"{one.name} has {one.hp} HP, not {played[one.name]}"
        for one in fight.undone.combatants
        if one.hp != played[one.name]
    ]:
        yield f"With them undone, {plain('; '.join(changed), 400)}."
    if fight.undone.winner_could_change:
        yield f"The {'winner' if fight.ending.winners else 'outcome'} could have changed."
    elif fight.undone.winner_could_change is not None:
        yield "The winner stays the same without them."


def _rule_name(rule: str) -> str:
    try:
        return f"{explain(rule).title} (`{rule}`)"
    except InputError:
        # A stored finding may name a rule that a later release has dropped.
        return f"`{rule}`"
