"""The job that judges a channel. Each run does one bounded step, and asks for another if more is left.

A channel is cut into stretches. The fights of a stretch are always what `judge()` finds in its own
messages, so a new message costs as much as the last stretch, however long the channel has lived.
"""

import logging
import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import msgspec
from sqlalchemy.orm import Session

from ingest.jobs.queue import Claim
from ingest.judging.process import EngineCrashError
from ingest.live import cuts, stretches
from ingest.live.examining import Cut, CutChecked, Examined, Question, examine, read_answer, window_of
from ingest.live.facts import current_facts, pin, pinned_facts
from ingest.live.inbox import work_in_arrivals
from ingest.live.questions import answer_questions
from ingest.live.window import Facts
from ingest.notices.announcing import announce_fights
from ingest.service import Service
from ingest.store.channels import Channel, Stretch, lock_channel
from ingest.store.saving import save_fights
from ingest.store.sources import CHANNEL, corrections_of
from parser.errors import InputError

logger = logging.getLogger(__name__)

# A fight that ends without anybody saying so is taken to be over after this much quiet.
ENDING_SECONDS = 45.0

# What a step found out, to be written to the stretch that it looked at.
_Outcome = Callable[[Session, Stretch], None]
# None if the engine crashed.
_Answer = CutChecked | Examined | None


@dataclass(frozen=True)
class _Step:
    question: Question
    facts: Facts
    # Their keys, by id.
    stored_fights: Mapping[str, str]
    is_pinned: bool


def judge_channel(service: Service, claim: Claim) -> None:
    with service.db.write(synced=False) as session:
        channel = lock_channel(session, claim.subject)
        if channel is None:
            return
        more_arrivals = work_in_arrivals(session, channel)
        if channel.quiet_at is not None and channel.quiet_at <= time.time():
            _fall_quiet(session, channel)
        seen = stretches.first_changed(session, channel.id)
        step = seen and _prepare(session, channel, seen)
    answer = _ask(service, channel, step.question) if step else None
    outcome = step and _outcome(service, channel, step, answer)
    with claim.finish(synced=bool(step and _has_new_fight(step, answer))) as session:
        if lock_channel(session, channel.id) is None:
            return
        # A DM may have asked for a replay meanwhile. Then the step is taken again, with their changes.
        stretch = seen and session.get(Stretch, seen.id)
        if seen and outcome and stretch and stretch.changes == seen.changes:
            outcome(session, stretch)
        if is_behind := more_arrivals or stretches.any_changed(session, channel.id):
            service.jobs.request(session, CHANNEL, channel.id)
    if channel.has_questions and not is_behind:
        answer_questions(service, channel.id)


def _fall_quiet(session: Session, channel: Channel) -> None:
    channel.quiet_at = None
    for newest in stretches.newest_messages(session, channel.id, 1):
        channel.rested_at = newest.sent_at
    stretches.mark_changed(session, stretches.open_stretch(session, channel.id))


def _prepare(session: Session, channel: Channel, stretch: Stretch) -> _Step:
    earlier = stretches.before(session, stretch) if stretch.loose else None
    start, end = earlier or stretch, stretches.after(session, stretch)
    stored_fights = stretches.fights_in(session, start, end)
    pinned = pinned_facts(session, start) if stored_fights else None
    facts = pinned or current_facts(session, channel)
    question = Question(
        rows=stretches.rows_in(session, start, end, cuts.LOOK_AHEAD),
        end=end.position if end else None,
        first_line=start.first_line,
        length_before=stretches.length_of(stretch),
        facts=msgspec.msgpack.encode(facts),
        corrections=corrections_of(session, channel.id),
        rested_at=math.inf if channel.quiet_at is None else channel.rested_at,
        cut=stretch.position if earlier else None,
    )
    return _Step(question, facts, stored_fights, is_pinned=pinned is not None)


def _ask(service: Service, channel: Channel, question: Question) -> _Answer:
    try:
        return read_answer(service.live_judges.call(examine, msgspec.msgpack.encode(question)))
    except (EngineCrashError, InputError):
        logger.exception("Judging channel %s from message %d failed.", channel.id, question.first_line)
        return None


def _has_new_fight(step: _Step, answer: _Answer) -> bool:
    """Its link is all that judging again after a power cut would not bring back."""
    known = step.stored_fights.values()
    return isinstance(answer, Examined) and any(fight.key not in known for fight in answer.fights)


def _outcome(service: Service, channel: Channel, step: _Step, answer: _Answer) -> _Outcome:
    if answer is None:
        return _keep_apart if step.question.cut else _set_aside(step.question)
    if isinstance(answer, CutChecked):
        return _keep_apart if answer.holds else _join_to_earlier
    if answer.possible_cuts and step.is_pinned:
        # Old fights keep the facts that they were judged with, and the next one must get today's.
        with service.db.read() as session:
            if current_facts(session, channel) != step.facts:
                return partial(_split, answer.possible_cuts)
    if answer.needed_cuts:
        return partial(_split, answer.needed_cuts)
    return partial(_save, service, step, answer)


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


def _split(at: list[Cut], session: Session, stretch: Stretch) -> None:
    for cut in at:
        part = Stretch(channel_id=stretch.channel_id, first_line=cut.line, changes=1)
        part.roster_id, part.ruleset_id = stretch.roster_id, stretch.ruleset_id
        part.move_to(cut.position)
        session.add(part)


def _save(service: Service, step: _Step, answer: Examined, session: Session, stretch: Stretch) -> None:
    rows = save_fights(session, stretch.channel_id, answer.fights, replacing=step.stored_fights)
    if rows and not step.is_pinned:
        pin(session, stretch, step.facts)
    has_grown = answer.summary.messages > stretches.length_of(stretch)
    stretch.summary = msgspec.json.encode(answer.summary)
    _finish(step.question, session, stretch, length=answer.summary.messages, failed=False)
    if answer.is_winding_down and (channel := session.get_one(Channel, stretch.channel_id)).quiet_at:
        channel.quiet_at = min(channel.quiet_at, time.time() + ENDING_SECONDS)
    gone = set(step.stored_fights) - {row.id for row in rows}
    announce_fights(service, session, stretch.channel_id, rows, gone, by_new_messages=has_grown)


def _set_aside(question: Question) -> _Outcome:
    """The engine crashed. The stretch shows as failed, and once it is long the channel goes on without it."""
    window, starts = window_of(question)
    if window.is_open and len(window.messages) > cuts.COMFORTABLE:
        last = window.messages[-1].line
        return partial(_split, [Cut(last, starts[last])])
    return partial(_finish, question, length=len(window.messages), failed=True)


def _finish(question: Question, session: Session, stretch: Stretch, *, length: int, failed: bool) -> None:
    stretch.changes, stretch.loose, stretch.failed = 0, False, failed
    following = question.end and stretches.after(session, stretch)
    if following and following.first_line != stretch.first_line + length:
        # A late message has moved every later one along, and reports cite messages by position.
        following.first_line = stretch.first_line + length
        stretches.mark_changed(session, following)
