import pytest

from adjudicator.explanations import FOLDER
from adjudicator.rosters.loading import load_roster
from tests.adjudicator.rules.stock import AKANE_PASSES, BOTAN_IS_CAGED, BOTAN_STAYS_STUNNED, DUEL
from tests.fights import findings, house_rules, judge


@pytest.mark.parametrize("rounds", [0, 1])
def test_a_stun_that_costs_no_turn_is_checked_like_any_other(rounds):
    sheets = (
        (FOLDER / "roster.yaml").read_text(encoding="utf-8").replace("rounds: 2, dc", f"rounds: {rounds}, dc")
    )
    script = (
        f"{DUEL['elements']}\n{BOTAN_IS_CAGED}\n{BOTAN_STAYS_STUNNED}\n{AKANE_PASSES}\n{BOTAN_STAYS_STUNNED}"
    )
    report = judge(
        script, load_roster(sheets.encode()), house_rules("elements", stun_costs_every_round=False)
    )
    assert [found.rule for found in findings(report)] == ["effect-timing"]
    assert "effect-timing" not in [gap.rule for gap in report.fights[0].unchecked]
