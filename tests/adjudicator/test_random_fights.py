"""Random legal fights raise nothing, and one planted fault raises exactly that."""

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import RULESET_NAMES, builtin_ruleset
from parser.reading import read_log
from tests.adjudicator.generator import Generated, fight_that_breaks, legal_fights
from tests.fights import findings

BREAKABLE = [
    (rule, name)
    for name in RULESET_NAMES
    for rule, highest in builtin_ruleset(name).rules.items()
    if highest == "violation"
]
# Hypothesis draws other examples whenever a constant in the source changes. With few seeds, a failure
# still points at the change that caused it.
SEEDS = st.integers(0, 199)
FEW_SEEDS = st.integers(0, 19)


def seeded(examples: int):
    # A smaller seed is no simpler a fight, so there is nothing to shrink.
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, phases=[Phase.generate]
    )


def judged(made: Generated, with_roster: bool = True):
    note("".join(f"{number:4} {line}" for number, line in enumerate(made.log.splitlines(True), start=1)))
    roster = load_roster(made.roster) if with_roster else None
    return judge(read_log(made.log), roster, builtin_ruleset(made.ruleset))


def accusations(report):
    return [found for found in findings(report) if found.level != "note"]


@pytest.mark.parametrize("ruleset", RULESET_NAMES)
@seeded(40)
@given(seed=SEEDS)
def test_a_legal_fight_raises_nothing_and_ends_on_the_right_hp_and_cp(ruleset, seed):
    made = legal_fights(seed, ruleset, timed=seed % 2 == 0)
    report = judged(made)
    assert accusations(report) == []
    [fight] = report.fights
    assert {each.name: each.hp for each in fight.combatants} == made.hp[0]
    assert {each.name: each.cp for each in fight.combatants} == made.cp[0]
    assert fight.coverage.unplaced == []


@pytest.mark.parametrize("ruleset", RULESET_NAMES)
@seeded(20)
@given(seed=SEEDS)
def test_a_legal_fight_has_no_violation_without_its_roster(ruleset, seed):
    report = judged(legal_fights(seed, ruleset), with_roster=False)
    assert report.fights
    assert findings(report, "violation") == []


@pytest.mark.parametrize("ruleset", RULESET_NAMES)
@seeded(5)
@given(seed=FEW_SEEDS)
def test_an_evening_of_legal_fights_is_told_apart(ruleset, seed):
    made = legal_fights(seed, ruleset, fights=4)
    report = judged(made)
    assert accusations(report) == []
    assert [{each.name: each.hp for each in fight.combatants} for fight in report.fights] == made.hp


@pytest.mark.parametrize(("rule", "ruleset"), BREAKABLE)
@seeded(3)
@given(seed=FEW_SEEDS)
def test_one_broken_rule_is_the_one_finding(rule, ruleset, seed):
    made = fight_that_breaks(rule, seed, ruleset)
    raised = [(found.rule, found.level, found.actor) for found in accusations(judged(made))]
    assert raised == [(rule, "violation", made.fault.actor)]
