"""A run of a channel's messages, with all that is needed to judge it."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy.orm import Session

from adjudicator.corrections import Correction
from adjudicator.judge import judge
from adjudicator.report import Ending, Fight, LogSummary, Report
from ingest.live import stretches
from ingest.live.cuts import LOOK_AHEAD
from ingest.live.facts import Facts, current_facts, pinned_facts
from ingest.store.channels import Channel, Position, Stretch
from ingest.store.sources import corrections_of
from parser.messages import Log, Message


@dataclasses.dataclass(frozen=True, kw_only=True)
class Window:
    messages: list[Message]
    # The first messages after it, which are read but whose fights are not its own.
    ahead: list[Message]
    starts: dict[str, Position]
    facts: Facts
    pinned: bool
    corrections: list[Correction]
    stored_fights: Sequence[str]
    # It runs to the end of the channel.
    is_open: bool
    is_quiet: bool

    def judge(self) -> Report:
        more_to_come = self.is_open and not self.is_quiet
        log, facts = Log("live", self.messages + self.ahead), self.facts
        whole = judge(
            log, facts.roster, facts.ruleset, corrections=self.corrections, more_to_come=more_to_come
        )
        if self.is_open:
            return whole
        own = {message.key for message in self.messages}
        lines = {message.line for message in self.messages}
        summary = LogSummary(
            format=log.format,
            messages=len(self.messages),
            rolls=sum(len(message.rolls) for message in self.messages),
            stray_rolls=[line for line in whole.log.stray_rolls if line in lines],
        )
        return Report(log=summary, fights=[_left_behind(fight) for fight in whole.fights if fight.key in own])

    def part(self, first_line: int, end_line: int | None) -> "Window":
        """What a stretch from one line up to another would be judged with."""
        first, end = (line and line - self.messages[0].line for line in (first_line, end_line))
        ahead = self.ahead if end is None else (self.messages[end:] + self.ahead)[:LOOK_AHEAD]
        is_open = self.is_open and end is None
        return dataclasses.replace(self, messages=self.messages[first:end], ahead=ahead, is_open=is_open)


def _left_behind(fight: Fight) -> Fight:
    """The channel has moved on, so it is nobody's turn any more."""
    if fight.ending.kind != "unfinished":
        return fight
    return replace(fight, ending=Ending("stopped"), next_up=None)


def open_window(session: Session, channel: Channel, start: Stretch, end: Stretch | None) -> Window:
    """From one stretch up to another, or to the end of the channel."""
    transcript = stretches.transcript_of(session, start, end, LOOK_AHEAD)
    starts = transcript.starts
    count = sum(position < end.position for position in starts.values()) if end else len(starts)
    fights = stretches.fights_in(session, start, end)
    pinned = pinned_facts(session, start) if fights else None
    return Window(
        messages=transcript.messages[:count],
        ahead=transcript.messages[count:],
        starts=starts,
        facts=pinned or current_facts(session, channel),
        pinned=pinned is not None,
        corrections=[
            correction
            for correction in corrections_of(session, channel.id)
            if not hasattr(correction, "message") or correction.message in starts
        ],
        stored_fights=fights,
        is_open=end is None,
        is_quiet=channel.quiet_at is None,
    )
