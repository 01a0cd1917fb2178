"""Judges a generated fight, and lists how the report differs from what was played."""

from functools import lru_cache

from adjudicator.judge import judge
from adjudicator.report import Finding, Level, Report
from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import RULESET_NAMES, builtin_ruleset
from parser.reading import read_log
from tests.adjudicator.generator import Generated

BREAKABLE = [
    (rule, name)
    for name in RULESET_NAMES
    for rule, highest in builtin_ruleset(name).rules.items()
    if highest == "violation"
]
_roster = lru_cache(maxsize=256)(load_roster)


def legal_with_roster(made: Generated) -> list[str]:
    """Nothing is raised, every roll is placed, and each fight ends on the right HP and CP."""
    report = _judged(made, with_roster=True)
    wrong = [_in_words(found) for found in _accusations(report)]
    for gauge, played in (("hp", made.hp), ("cp", made.cp)):
        read = [{one.name: getattr(one, gauge) for one in fight.combatants} for fight in report.fights]
        if read != played:
            wrong.append(f"{gauge.upper()} ends as {read}, not {played}")
    unplaced = [one for fight in report.fights for one in fight.coverage.unplaced]
    return wrong + [f"line {one.line}: unplaced {one.what}: {one.reason}" for one in unplaced]


def legal_without_roster(made: Generated) -> list[str]:
    """The fight is found, and nobody is convicted."""
    report = _judged(made, with_roster=False)
    if not report.fights:
        return ["no fight was found"]
    return [_in_words(found) for found in _accusations(report) if found.level == "violation"]


def planted(made: Generated, level: Level = "violation") -> list[str]:
    """The planted fault is raised at that level, and nothing else is."""
    assert made.fault
    found = _accusations(_judged(made, with_roster=True))
    right = next((one for one in found if (one.rule, one.actor, one.level) == (*made.fault, level)), None)
    missed = [] if right else [f"missed {made.fault.actor}'s {made.fault.rule}"]
    return missed + [_in_words(one) for one in found if one is not right]


def numbered(made: Generated) -> str:
    return "".join(f"{number:4} {line}" for number, line in enumerate(made.log.splitlines(True), start=1))


def _judged(made: Generated, with_roster: bool) -> Report:
    roster = _roster(made.roster) if with_roster else None
    return judge(read_log(made.log), roster, builtin_ruleset(made.ruleset))


def _accusations(report: Report) -> list[Finding]:
    return [found for fight in report.fights for found in fight.findings if found.level != "note"]


def _in_words(found: Finding) -> str:
    return f"line {found.line}: {found.level} {found.rule}: {found.message} {found.reason or ''}".rstrip()
