"""Small logs that each show one point. fixtures/README.md describes what a case may expect."""

import json
from pathlib import Path

import pytest

from adjudicator.judge import judge
from adjudicator.report import Report
from dicefight.inputs import open_log, open_roster
from parser.errors import InputError
from parser.messages import Log
from tests.fights import findings

FOLDER = Path(__file__).parents[2] / "fixtures" / "cases"
CASES = [
    pytest.param(
        [index.with_name(log) for log in case.get("log", [name])], case, id=f"{index.parent.name}/{name}"
    )
    for index in sorted(FOLDER.glob("*/cases.json"))
    if index.parent.name != "rosters"
    for name, case in json.loads(index.read_text(encoding="utf-8")).items()
]


def observed(log: Log, report: Report, expect: dict) -> dict:
    """The report in the terms of `expect`, of which it should hold every key."""
    convicted, queried = (
        [[found.rule, found.actor] for found in findings(report, level)] for level in ("violation", "review")
    )
    raised = convicted + queried
    last_hp = {one.name: one.hp for fight in report.fights for one in fight.combatants}
    noticed = {message.line for message in log.messages if message.rolls} | {one.line for one in log.unread}
    return {
        "speakers": [message.speaker for message in log.messages],
        "texts": [message.text for message in log.messages],
        "rolls": [[roll.roller, roll.total] for message in log.messages for roll in message.rolls],
        "noticed": [line for line in expect.get("noticed", ()) if line in noticed],
        "fights": len(report.fights),
        "violations": sorted(convicted),
        "raised": [pair for pair in expect.get("raised", ()) if pair in raised],
        "quiet": not raised,
        "hp": {name: last_hp.get(name) for name in expect.get("hp", ())},
    }


@pytest.mark.parametrize(("logs", "case"), CASES)
def test_a_case_is_judged_as_it_expects(logs, case):
    roster = open_roster(logs[0].with_name(case["roster"])) if "roster" in case else None
    if "refused" in case["expect"]:
        with pytest.raises(InputError, match=case["expect"]["refused"]):
            open_log(logs)
        return
    read = open_log(logs)
    report = judge(read, roster)
    for found in findings(report):
        print(f"line {found.line}: {found.level} {found.rule}: {found.message} {found.reason or ''}")
    seen = observed(read, report, case["expect"])
    assert {key: seen[key] for key in case["expect"]} == case["expect"], case["why"]


def test_every_log_is_a_case():
    logs = {path for path in FOLDER.glob("*/*") if path.suffix != ".yaml" and path.name != "cases.json"}
    logs -= set(FOLDER.glob("rosters/*"))
    assert logs
    assert logs == {log for case in CASES for log in case.values[0]}
