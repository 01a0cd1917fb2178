"""Judges a log. The same inputs always give the same report."""

from collections.abc import Sequence

from adjudicator.corrections import Correction
from adjudicator.fights import replay_log
from adjudicator.levels import find_all
from adjudicator.replay.trace import Trace
from adjudicator.report import Fight, LogSummary, Report
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.loading import builtin_ruleset
from adjudicator.rulesets.model import Ruleset
from adjudicator.sheets import sheets_of
from adjudicator.timeline import coverage_of, steps_of, transcript_of
from parser.messages import Log

_NO_ROSTER = Roster()


def judge(
    log: Log,
    roster: Roster | None = None,
    ruleset: Ruleset | None = None,
    *,
    corrections: Sequence[Correction] = (),
    more_to_come: bool = False,
) -> Report:
    """With `more_to_come`, findings that play may still put right are held back."""
    sheets = sheets_of(roster or _NO_ROSTER, corrections)
    traces = replay_log(log, sheets, ruleset or builtin_ruleset("elements"), corrections)
    fights = sorted((_fight(trace, more_to_come) for trace in traces), key=lambda fight: fight.first_line)
    quoted = {quote.line for fight in fights for quote in fight.transcript}
    summary = LogSummary(
        format=log.format,
        messages=len(log.messages),
        rolls=sum(len(message.rolls) for message in log.messages),
        unread=log.unread,
        stray_rolls=[
            message.line for message in log.messages if message.rolls and message.line not in quoted
        ],
    )
    return Report(log=summary, fights=fights)


def _fight(trace: Trace, more_to_come: bool) -> Fight:
    findings, unchecked = find_all(trace, more_to_come)
    transcript = transcript_of(trace, {line for finding in findings for line in finding.evidence})
    first = trace.actions[0]
    return Fight(
        key=min((first.event, *first.emotes), key=lambda event: event.index).message.key,
        ruleset=trace.ruleset.name,
        first_line=transcript[0].line,
        last_line=transcript[-1].line,
        combatants=trace.states[trace.actions[-1]],
        start=trace.start,
        order=trace.order,
        next_up=trace.next_up,
        rounds=trace.turns[-1].round,
        ending=trace.ending,
        findings=findings,
        unchecked=unchecked,
        coverage=coverage_of(trace),
        trace=steps_of(trace),
        transcript=transcript,
    )
