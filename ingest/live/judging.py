"""The job that judges a channel. Each run does one bounded step, and asks for another if more is left.

A channel is cut into stretches. The fights of a stretch are always what `judge()` finds in its own
messages, so a new message costs as much as the last stretch, however long the channel has lived.
"""

import logging
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import msgspec
from sqlalchemy.orm import Session

from adjudicator.report import Report
from ingest.errors import StorageError
from ingest.jobs.queue import Claim
from ingest.live import cuts, stretches
from ingest.live.facts import current_facts, pin
from ingest.live.inbox import has_arrivals, work_in_arrivals
from ingest.live.window import Window, open_window
from ingest.notices.announcing import announce_fights
from ingest.packing import PackedFight, pack
from ingest.service import Service
from ingest.store.channels import Channel, Stretch, lock_channel
from ingest.store.saving import save_fights
from ingest.store.sources import CHANNEL

logger = logging.getLogger(__name__)

# What a step found out, to be written to the stretch that it looked at.
_Outcome = Callable[[Session, Stretch], None]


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
        window = open_window(session, channel, earlier or stretch, stretches.after(session, stretch))
    try:
        report = window.judge()
        lines = [] if earlier else _cuts_to_make(service, channel, window, report)
    except StorageError:
        raise
    except Exception:
        logger.exception("Judging channel %s from message %d crashed.", channel.id, stretch.first_line)
        return _keep_apart if earlier else partial(_set_aside, window)
    if earlier:
        return _keep_apart if _cut_holds(window, report, stretch) else _join_to_earlier
    if lines:
        return partial(_split, window, lines)
    return partial(_save, service, window, report, [pack(fight) for fight in report.fights])


def _cut_holds(window: Window, report: Report, stretch: Stretch) -> bool:
    messages, starts = window.messages, window.starts
    first = next((m for m in messages if starts[m.key] >= stretch.position), None)
    return first is None or len(messages) > cuts.LONGEST or cuts.holds(first.line, report.fights)


def _cuts_to_make(service: Service, channel: Channel, window: Window, report: Report) -> list[int]:
    messages = window.messages
    lines = cuts.clean_cuts(messages, report.fights, more_to_come=window.is_open)
    if lines and window.pinned:
        # Old fights keep the facts that they were judged with, and the next one must get today's.
        with service.db.read() as session:
            if current_facts(session, channel) != window.facts:
                return lines
    if len(messages) <= cuts.COMFORTABLE:
        return []
    if window.is_open:
        # What looks like a new fight may yet turn out to be more of the old one.
        lines = [line for line in lines if messages[-1].line - line >= cuts.LOOK_AHEAD]
    lines = [
        line for line, end in pairwise([*lines, None]) if line and _changes_nothing(window, report, line, end)
    ]
    return lines or ([cuts.forced_cut(messages, report.fights)] if len(messages) > cuts.LONGEST else [])


def _changes_nothing(window: Window, report: Report, line: int, end: int | None) -> bool:
    """Whether the fights after a cut come out the same without what was said before it."""
    part = window.part(line, end)
    keys = {message.key for message in part.messages}
    whole = [(fight.key, fight.findings) for fight in report.fights if fight.key in keys]
    return whole == [(fight.key, fight.findings) for fight in part.judge().fights]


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


def _split(window: Window, lines: list[int], session: Session, stretch: Stretch) -> None:
    for line in lines:
        part = Stretch(channel_id=stretch.channel_id, first_line=line, changes=1)
        part.roster_id, part.ruleset_id = stretch.roster_id, stretch.ruleset_id
        part.move_to(window.starts[window.messages[line - stretch.first_line].key])
        session.add(part)


def _save(
    service: Service,
    window: Window,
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


def _set_aside(window: Window, session: Session, stretch: Stretch) -> None:
    """The engine crashed. The stretch shows as failed, and once it is long the channel goes on without it."""
    stretch.failed = True
    messages = window.messages
    if window.is_open and len(messages) > cuts.COMFORTABLE:
        _split(window, [messages[-1].line], session, stretch)
    else:
        _close_step(window, session, stretch)


def _close_step(window: Window, session: Session, stretch: Stretch) -> None:
    stretch.changes, stretch.loose = 0, False
    following = None if window.is_open else stretches.after(session, stretch)
    next_line = stretch.first_line + len(window.messages)
    if following and following.first_line != next_line:
        # A late message has moved every later one along, and reports cite messages by position.
        following.first_line = next_line
        stretches.mark_changed(session, following)
