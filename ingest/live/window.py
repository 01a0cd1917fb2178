"""A run of a channel's messages, with all that is needed to judge it. Needs no database."""

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.corrections import Correction
from adjudicator.judge import judge
from adjudicator.report import Ending, Fight, LogSummary, Report
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from ingest.live.cuts import LOOK_AHEAD
from parser.dice.missed import missed_rolls
from parser.messages import Log, Message


class Facts(Struct, frozen=True):
    roster: Roster
    ruleset: Ruleset


class Window(Struct, frozen=True, kw_only=True):
    messages: list[Message]
    # The first messages after it, which are read but whose fights are not its own.
    ahead: list[Message]
    facts: Facts
    corrections: list[Correction]
    # It runs to the end of the channel.
    is_open: bool
    # When the channel last fell quiet, on its own clock.
    rested_at: float | None

    def judge(self) -> Report:
        whole = judge(
            Log("live", self.messages + self.ahead, missed_rolls(self.messages)),
            self.facts.roster,
            self.facts.ruleset,
            corrections=self.corrections,
            more_to_come=self.is_open,
            rested_at=self.rested_at,
        )
        if self.is_open:
            return whole
        keys, lines = {message.key for message in self.messages}, {message.line for message in self.messages}
        summary = LogSummary(
            format=whole.log.format,
            messages=len(self.messages),
            rolls=sum(len(message.rolls) for message in self.messages),
            stray_rolls=[line for line in whole.log.stray_rolls if line in lines],
        )
        return Report(
            log=summary, fights=[_left_behind(fight) for fight in whole.fights if fight.key in keys]
        )

    def from_line(self, first: int, end: int | None) -> "Window":
        """What a stretch from one line up to another would be judged with."""
        own = [
            message for message in self.messages if first <= message.line and (not end or message.line < end)
        ]
        if end is None:
            return replace(self, messages=own)
        later = [message for message in self.messages if message.line >= end]
        return replace(self, messages=own, ahead=(later + self.ahead)[:LOOK_AHEAD], is_open=False)


def _left_behind(fight: Fight) -> Fight:
    """The channel has moved on, so it is nobody's turn any more."""
    if fight.ending.kind != "unfinished":
        return fight
    return replace(fight, ending=Ending("stopped"), next_up=None)
