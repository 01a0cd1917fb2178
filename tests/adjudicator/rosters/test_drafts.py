import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from adjudicator.judge import judge
from adjudicator.observed import observe
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.loading import builtin_ruleset
from dicefight.inputs import open_log
from tests.fights import findings

FIGHTS = Path(__file__).parents[3] / "fixtures" / "fights"


def confirmed(draft):
    return Roster(
        characters=tuple(replace(one, drafted=False) for one in draft.characters),
        jutsu=tuple(replace(one, drafted=False) for one in draft.jutsu),
    )


@pytest.mark.parametrize("folder", ["casual", "discord"])
def test_a_draft_confirmed_as_it_stands_accuses_nobody_falsely(folder):
    false = []
    for name, expected in json.loads((FIGHTS / folder / "expected.json").read_text("utf-8")).items():
        log = open_log(FIGHTS / folder / name)
        faults = [label["span"] for label in expected["labels"] if label["level"] != "review"]
        report = judge(log, confirmed(observe(log)), builtin_ruleset(expected["ruleset"]))
        lines = [found.line for found in findings(report, "violation")]
        false += [(name, line) for line in lines if not any(first <= line <= last for first, last in faults)]
    assert false == []


def test_a_drafted_name_has_no_target_in_it():
    names = [one.name for one in observe(open_log(FIGHTS / "casual" / "15.txt")).jutsu]
    assert [name for name in names if "squall" in name] == ["needle squall"]
