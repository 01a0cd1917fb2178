"""Judge a fight written inside a test. `tests.scripts` describes the short forms that it may use."""

from functools import cache

from msgspec.structs import replace

from adjudicator.explanations import example_roster
from adjudicator.judge import judge as judge_log
from adjudicator.report import Fight, Finding, Level, Report
from adjudicator.rosters.loading import load_roster, merge_rosters
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.loading import builtin_ruleset
from adjudicator.rulesets.model import Ruleset
from parser.reading import read_log
from tests.scripts import write_log

EXAMPLES = load_roster(example_roster())


def judge(
    script: str, roster: Roster | str | None = EXAMPLES, ruleset: Ruleset | str = "elements", **how
) -> Report:
    """The report on a script. The roster is that of the rules' examples unless another, or None, is given."""
    if isinstance(roster, str):
        roster = load_roster(roster)
    if isinstance(ruleset, str):
        ruleset = builtin_ruleset(ruleset)
    return judge_log(read_log(write_log(script)), roster, ruleset, **how)


@cache
def examples_with(yaml: str) -> Roster:
    """The examples' roster with more facts laid over it."""
    return merge_rosters([EXAMPLES, load_roster(yaml)])


def house_rules(extends: str, **options) -> Ruleset:
    ruleset = builtin_ruleset(extends)
    return replace(ruleset, options=replace(ruleset.options, **options))


def findings(report: Report, level: Level | None = None) -> list[Finding]:
    return [found for fight in report.fights for found in fight.findings if level in (None, found.level)]


def violations(report: Report) -> list[tuple[str, str, int]]:
    return _listed(report, "violation")


def reviews(report: Report) -> list[tuple[str, str, int]]:
    return _listed(report, "review")


def notes(report: Report) -> list[tuple[str, str, int]]:
    return _listed(report, "note")


def only_fight(report: Report) -> Fight:
    assert len(report.fights) == 1, f"expected one fight, found {len(report.fights)}"
    return report.fights[0]


def hp(report: Report) -> dict[str, int | None]:
    return {combatant.name: combatant.hp for combatant in only_fight(report).combatants}


def cp(report: Report) -> dict[str, int | None]:
    return {combatant.name: combatant.cp for combatant in only_fight(report).combatants}


def _listed(report: Report, level: Level) -> list[tuple[str, str, int]]:
    return [(found.rule, found.actor, found.line) for found in findings(report, level)]
