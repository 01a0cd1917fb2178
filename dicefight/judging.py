"""Judging for a short-lived process, where loading the engine is much of the time."""

from adjudicator.report import Report
from adjudicator.reporting.summary import summary_of
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from parser.messages import Log


def judge(log: Log, roster: Roster | None, ruleset: Ruleset | None) -> Report:
    """A log with no dice holds no fight, and needs no engine."""
    if not log.versions and not any(message.rolls for message in log.messages):
        return Report(log=summary_of(log, []), fights=[])
    from adjudicator import judge as engine

    return engine.judge(log, roster, ruleset)
