"""The job that judges a channel. Each run does one bounded step, and asks for another if more is left.

A channel is cut into stretches. The fights of a stretch are always what `judge()` finds in that stretch's
messages alone, so a new message costs as much as the last stretch, however long the channel has lived.
"""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import msgspec
from sqlalchemy.orm import Session

from adjudicator.corrections import Correction
from adjudicator.report import Report
from ingest.jobs.queue import Claim
from ingest.live import cuts, stretches
from ingest.live.facts import Facts, current_facts, pin, pinned_facts
from ingest.live.inbox import has_arrivals, work_in_arrivals
from ingest.live.transcript import Transcript
from ingest.notices.announcing import announce_fights
from ingest.packing import PackedFight, pack
from ingest.service import Service
from ingest.store.channels import Channel, Stretch, lock_channel
from ingest.store.saving import save_fights
from ingest.store.sources import CHANNEL, corrections_of
from parser.messages import Log

logger = logging.getLogger(__name__)

# What a step found out, to be written to the stretch that it looked at.
_Outcome = Callable[[Session, Stretch], None]


@dataclass(frozen=True)
class _Window:
    transcript: Transcript
    facts: Facts
    pinned: bool
    corrections: list[Correction]
    stored_fights: Sequence[str]
    is_open: bool

    def judge(self, *, more_to_come: bool) -> Report:
        from adjudicator.judge import judge

        log, facts = Log("live", self.transcript.messages), self.facts
        return judge(
            log, facts.roster, facts.ruleset, corrections=self.corrections, more_to_come=more_to_come
        )


def judge_channel(service: Service, claim: Claim) -> None:
    with service.db.write() as session:
        channel = lock_channel(session, claim.subject)
        if channel is None:
            return
        work_in_arrivals(session, channel)
        if channel.quiet_at is not None and channel.quiet_at <= time.time():
            channel.quiet_at = None
            stretches.mark_changed(session, stretches.open_stretch(session, channel.id))
        seen = stretches.first_changed(session, channel.id)
    outcome = seen and _step(service, channel, seen)
    with claim.finish() as session:
        if lock_channel(session, channel.id) is None:
            return
        # A DM may have asked for a replay meanwhile. Then the step is taken again, with their changes.
        stretch = seen and session.get(Stretch, seen.id)
        if seen and outcome and stretch and stretch.changes == seen.changes:
            outcome(session, stretch)
        if stretches.first_changed(session, channel.id) or has_arrivals(session, channel.id):
            service.jobs.request(session, CHANNEL, channel.id)


def _step(service: Service, channel: Channel, stretch: Stretch) -> _Outcome:
    with service.db.read() as session:
        earlier = stretches.before(session, stretch) if stretch.loose else None
        window = _window(session, channel, earlier or stretch, stretches.after(session, stretch))
    try:
        report = window.judge(more_to_come=window.is_open and channel.quiet_at is not None)
    except Exception:
        logger.exception("Judging channel %s from message %d crashed.", channel.id, stretch.first_line)
        return _keep_apart if earlier else partial(_set_aside, window)
    if earlier:
        return _keep_apart if _cut_holds(window, report, stretch) else _join_to_earlier
    if lines := _cuts_to_make(service, channel, window, report):
        return partial(_split, window, lines)
    return partial(_save, service, window, report, [pack(fight) for fight in report.fights])


def _window(session: Session, channel: Channel, start: Stretch, end: Stretch | None) -> _Window:
    transcript = stretches.transcript_of(session, start, end)
    fights = stretches.fights_in(session, start, end)
    pinned = pinned_facts(session, start) if fights else None
    corrections = [
        correction
        for correction in corrections_of(session, channel.id)
        if not hasattr(correction, "message") or correction.message in transcript.starts
    ]
    facts = pinned or current_facts(session, channel)
    return _Window(transcript, facts, pinned is not None, corrections, fights, is_open=end is None)


def _cut_holds(window: _Window, report: Report, stretch: Stretch) -> bool:
    messages, starts = window.transcript.messages, window.transcript.starts
    first = next((m for m in messages if starts[m.key] >= stretch.position), None)
    return first is None or len(messages) > cuts.LONGEST or cuts.holds(first.line, report.fights)


def _cuts_to_make(service: Service, channel: Channel, window: _Window, report: Report) -> list[int]:
    messages = window.transcript.messages
    lines = cuts.clean_cuts(messages, report.fights, more_to_come=window.is_open)
    if len(messages) > cuts.COMFORTABLE:
        return lines or ([cuts.forced_cut(messages, report.fights)] if len(messages) > cuts.LONGEST else [])
    if lines and window.pinned:
        # Old fights keep the facts that they were judged with, and the next one must get today's.
        with service.db.read() as session:
            if current_facts(session, channel) != window.facts:
                return lines
    return []


def _keep_apart(session: Session, stretch: Stretch) -> None:
    stretch.loose = False


def _join_to_earlier(session: Session, stretch: Stretch) -> None:
    earlier = stretches.before(session, stretch)
    assert earlier
    if not stretches.fights_in(session, earlier, stretch):
        earlier.roster_id, earlier.ruleset_id = stretch.roster_id, stretch.ruleset_id
    session.delete(stretch)
    stretches.mark_changed(session, earlier)
    stretches.loosen_end(session, earlier)


def _split(window: _Window, lines: list[int], session: Session, stretch: Stretch) -> None:
    for line in lines:
        part = Stretch(channel_id=stretch.channel_id, first_line=line, changes=1)
        part.roster_id, part.ruleset_id = stretch.roster_id, stretch.ruleset_id
        part.move_to(window.transcript.starts[window.transcript.messages[line - stretch.first_line].key])
        session.add(part)


def _save(
    service: Service,
    window: _Window,
    report: Report,
    packed: list[PackedFight],
    session: Session,
    stretch: Stretch,
) -> None:
    rows = save_fights(session, stretch.channel_id, packed, replacing=window.stored_fights)
    if rows and not window.pinned:
        pin(session, stretch, window.facts)
    stretch.summary, stretch.failed = msgspec.json.encode(report.log), False
    _close_step(window, session, stretch)
    gone = set(window.stored_fights) - {row.id for row in rows}
    announce_fights(service, session, stretch.channel_id, list(zip(rows, report.fights, strict=True)), gone)


def _set_aside(window: _Window, session: Session, stretch: Stretch) -> None:
    """The engine crashed. The stretch shows as failed, and once it is long the channel goes on without it."""
    stretch.failed = True
    messages = window.transcript.messages
    if window.is_open and len(messages) > cuts.COMFORTABLE:
        _split(window, [messages[-1].line], session, stretch)
    else:
        _close_step(window, session, stretch)


def _close_step(window: _Window, session: Session, stretch: Stretch) -> None:
    stretch.changes, stretch.loose = 0, False
    following = None if window.is_open else stretches.after(session, stretch)
    next_line = stretch.first_line + len(window.transcript.messages)
    if following and following.first_line != next_line:
        # A late message has moved every later one along, and reports cite messages by position.
        following.first_line = next_line
        stretches.mark_changed(session, following)
