"""A rule's table of cases: little fights, with the expected findings marked on their lines.

    Akane: //+7 so 32   <- violation          a finding of the table's rule against the speaker
    Botan: //ouch       <- review by Akane    against someone else
    Akane: //23 dmg     <- violation crit-math     of another rule
    Akane: <2d6 3+4>    <- or                 where two messages could be said to complete the fault
    Akane: //my bad     <- note?              may be noted, or passed over

A case with no mark is legal. Nothing unmarked may be reported, except other rules' notes.
"""

import re
from dataclasses import dataclass, field

import pytest

from adjudicator.report import Finding, Report
from adjudicator.rosters.model import Roster
from tests.adjudicator.rules.stock import DUEL, E
from tests.fights import EXAMPLES, findings, house_rules, judge
from tests.scripts import script_lines, write_log

_MARK = re.compile(
    r"\s+<- (?P<level>violation|review|note|or)(?P<optional>\?)?"
    r"(?: (?!by )(?P<rule>[a-z-]+))?(?: by (?P<actor>\w+))?$"
)
_SPEAKER = re.compile(r"(?:\+\d+s )?([^:]+):")


@dataclass
class Expected:
    rule: str
    level: str
    actor: str
    lines: list[int]
    optional: bool

    def matches(self, found: Finding) -> bool:
        same = (found.rule, found.level, found.actor) == (self.rule, self.level, self.actor)
        return same and found.line in self.lines


@dataclass
class Case:
    name: str
    script: str
    under: tuple[str, ...] = E
    opening: dict[str, str] = field(default_factory=DUEL.copy)
    roster: Roster | None = EXAMPLES
    # House rules: the options that differ from the ruleset's own.
    options: dict[str, object] = field(default_factory=dict)
    # The rule lacks a fact, and the report must say so.
    unchecked: bool = False
    # Some roll rightly belongs to no action.
    stray_roll: bool = False

    def read(self, rule: str, ruleset: str) -> tuple[str, list[Expected]]:
        """The whole script without its marks, and the findings that they call for."""
        lines, expected, other_lines = [], [], []
        for number, line in enumerate(script_lines(f"{self.opening[ruleset]}\n{self.script}"), start=1):
            mark = _MARK.search(line)
            lines.append(line[: mark.start()] if mark else line)
            assert "<-" not in lines[-1], f"unreadable mark: {line}"
            if mark and mark["level"] == "or":
                other_lines.append(number)
            elif mark:
                actor = mark["actor"] or _SPEAKER.match(line)[1]
                optional = bool(mark["optional"])
                expected.append(Expected(mark["rule"] or rule, mark["level"], actor, [number], optional))
        for finding in expected:
            finding.lines += other_lines
        return "\n".join(lines), expected


def table(rule: str, cases: list[Case]):
    """A test of every case, under each of its rulesets."""
    runs = [pytest.param(case, name, id=f"{case.name} ({name})") for case in cases for name in case.under]

    @pytest.mark.parametrize(("case", "ruleset"), runs)
    def test(case: Case, ruleset: str) -> None:
        script, expected = case.read(rule, ruleset)
        report = judge(script, case.roster, house_rules(ruleset, **case.options))
        _show(script, report)

        found = [each for each in findings(report) if each.level != "note" or each.rule == rule]
        missed = [want for want in expected if not want.optional and not any(map(want.matches, found))]
        assert missed == []
        assert [each for each in found if not any(want.matches(each) for want in expected)] == []
        assert len(found) <= len(expected), "one fault, one finding"

        assert report.fights, "no fight was found"
        if case.unchecked:
            assert rule in [entry.rule for fight in report.fights for entry in fight.unchecked]
        if not expected and not case.stray_roll:
            # A fight that was not understood would pass as legal too.
            assert [each for fight in report.fights for each in fight.coverage.unplaced] == []

    return test


def _show(script: str, report: Report) -> None:
    """Pytest shows this beside a failure."""
    for number, line in enumerate(script_lines(write_log(script)), start=1):
        print(f"{number:3} {line}")
    for found in findings(report):
        print(f"line {found.line}: {found.level} {found.rule}: {found.message} {found.reason or ''}")
