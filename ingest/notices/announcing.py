"""Keeps the outbox in step with a channel's fights: what to announce, and what to take back."""

import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import msgspec
from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.orm import Session

from adjudicator.explanations import explain
from adjudicator.report import Fight, Finding
from ingest.notices.wording import Notice, plain
from ingest.public import PublicQuote, public_fight
from ingest.service import Service
from ingest.store.base import new_id
from ingest.store.fights import StoredFight, load_fight
from ingest.store.notices import NoticeAddress, StoredNotice
from ingest.store.rulings import OVERRULED, Ruling, rulings_for, standing_level
from parser.errors import InputError

# Long enough for a proxy bot's repost, or the second half of a split message, to arrive first.
HOLD_SECONDS = 1.5

_ENDINGS = {"knock-out": "was knocked out", "escape": "escaped", "surrender": "gave up"}
_MOST_QUOTES = 3


def announce_fights(
    service: Service,
    session: Session,
    channel_id: str,
    fights: Sequence[StoredFight],
    gone: Collection[str] = (),
) -> None:
    """Call with the channel locked. `gone` holds the ids of fights that the engine no longer finds."""
    if not (fights or gone) or session.get(NoticeAddress, channel_id) is None:
        return
    wanted = {
        subject: (row.id, line, notice)
        for row in fights
        for subject, line, notice in _notices(service, session, row)
    }
    theirs = StoredNotice.fight_id.in_([*gone, *(row.id for row in fights)])
    known = select(StoredNotice).where(StoredNotice.channel_id == channel_id)
    stored = {row.subject: row for row in session.scalars(known.where(theirs))}
    if moved := wanted.keys() - stored.keys():
        stored |= {row.subject: row for row in session.scalars(known.where(StoredNotice.subject.in_(moved)))}

    for subject, (fight_id, line, notice) in wanted.items():
        if subject not in stored:
            if notice.withdrawn:
                continue
            stored[subject] = StoredNotice(channel_id=channel_id, subject=subject)
            session.add(stored[subject])
        stored[subject].fight_id, stored[subject].line = fight_id, line
        _reword(stored[subject], notice)
    for subject in stored.keys() - wanted.keys():
        summary = subject.startswith("summary:")
        why = "The fight did not end there." if summary else "It was put right, or later play explained it."
        _reword(
            stored[subject], replace(msgspec.json.decode(stored[subject].body, type=Notice), withdrawn=why)
        )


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


def _notices(service: Service, session: Session, row: StoredFight) -> Iterator[tuple[str, int, Notice]]:
    fight = load_fight(session, row.id)
    rulings = rulings_for(session, row.id) if fight.findings else {}
    levels = {
        finding.id: standing_level(
            finding.level, rulings[finding.id].verdict if finding.id in rulings else None
        )
        for finding in fight.findings
    }
    standing = [finding for finding in fight.findings if levels[finding.id] == "violation"]
    link = service.fight_url(row.link_token) if row.link_token else None
    quotes = _public_quotes(fight, standing)
    for finding in fight.findings:
        level = levels[finding.id]
        notice = Notice(
            f"⚠️ **{plain(finding.actor, 80)}**: {_rule_name(finding.rule)}",
            _detail(finding),
            tuple(_quoted(finding, quotes)),
            link,
            withdrawn=None if level == "violation" else _why_not(finding, level, rulings.get(finding.id)),
        )
        yield f"finding:{finding.id}", finding.line, notice
    if fight.ending.kind != "unfinished":
        reviews = sum(level == "review" for level in levels.values())
        # One line on, so that it follows a violation in the fight's last message.
        yield f"summary:{row.id}", fight.last_line + 1, _summary(row, fight, standing, reviews, link)


def _detail(finding: Finding) -> str:
    mattered = f" Did it matter? {plain(finding.impact)}" if finding.impact else ""
    return plain(finding.message, 600) + mattered


def _public_quotes(fight: Fight, findings: list[Finding]) -> dict[int, PublicQuote]:
    lines = {line for finding in findings for line in (finding.line, *finding.evidence)}
    if not lines:
        return {}
    cited = replace(fight, transcript=[quote for quote in fight.transcript if quote.line in lines])
    return {quote.line: quote for quote in public_fight(cited).transcript}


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
    row: StoredFight, fight: Fight, violations: list[Finding], reviews: int, link: str | None
) -> Notice:
    sentences = [*_ending(fight)]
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


def _ending(fight: Fight) -> Iterator[str]:
    if fight.ending.winners:
        yield f"{plain(' and '.join(fight.ending.winners), 200)} won."
    who, what = plain(fight.ending.who or "Someone", 80), _ENDINGS.get(fight.ending.kind)
    yield f"{who} {what} in round {fight.rounds}." if what else f"Stopped in round {fight.rounds}."


def _undone(fight: Fight, violations: list[Finding]) -> Iterator[str]:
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
