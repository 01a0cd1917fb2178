"""Random legal fights raise nothing, and one planted fault raises exactly that.

`python -m tests.adjudicator.generator.sweep` makes the same trials on far more seeds.
"""

from collections.abc import Callable, Iterable
from zlib import crc32

import pytest

from adjudicator.rulesets.loading import RULESET_NAMES
from tests.adjudicator.generator import STRIDE, Generated, fight_that_breaks, legal_fights
from tests.adjudicator.generator.trials import (
    BREAKABLE,
    legal_with_roster,
    legal_without_roster,
    numbered,
    planted,
)

SEEDS = range(250)
EVENING_SEEDS = range(25)
FAULT_SEEDS = range(0, 5 * STRIDE, STRIDE)

each_ruleset = pytest.mark.parametrize("ruleset", RULESET_NAMES)


def misjudged(
    seeds: Iterable[int], make: Callable[[int], Generated], trial: Callable[[Generated], list[str]]
) -> dict[int, list[str]]:
    """What was wrong, by seed. Pytest shows the first such log beside the failure."""
    wrong = {seed: found for seed in seeds if (found := trial(make(seed)))}
    if wrong:
        print(numbered(make(min(wrong))))
    return wrong


@each_ruleset
def test_a_legal_fight_raises_nothing_and_ends_on_the_right_hp_and_cp(ruleset):
    assert (
        misjudged(SEEDS, lambda seed: legal_fights(seed, ruleset, timed=seed % 2 == 0), legal_with_roster)
        == {}
    )


@each_ruleset
def test_a_legal_fight_has_no_violation_without_its_roster(ruleset):
    assert misjudged(SEEDS, lambda seed: legal_fights(seed, ruleset), legal_without_roster) == {}


def test_the_fight_that_once_convicted_without_its_roster():
    made = legal_fights(205, "elements")
    assert crc32(made.log.encode()) == 1920137789, (
        "the seed gives another fight now: keep the old log as a case"
    )
    assert legal_without_roster(made) == []


@each_ruleset
def test_an_evening_of_legal_fights_is_told_apart(ruleset):
    assert (
        misjudged(EVENING_SEEDS, lambda seed: legal_fights(seed, ruleset, fights=4), legal_with_roster) == {}
    )


def test_a_fight_of_four_whose_pairs_keep_to_each_other_is_one_fight():
    assert legal_with_roster(legal_fights(20, "narutoverse")) == []


@pytest.mark.parametrize(("rule", "ruleset"), BREAKABLE)
def test_one_broken_rule_is_the_one_finding(rule, ruleset):
    assert misjudged(FAULT_SEEDS, lambda seed: fight_that_breaks(rule, seed, ruleset), planted) == {}


@pytest.mark.parametrize(
    ("rule", "ruleset", "seed"),
    [
        pytest.param("dot-stacking", "elements", 500, id="a guessed tick comes before the stated one"),
        pytest.param("tie-not-rerolled", "elements", 700, id="the hit deals a stun and no damage"),
        pytest.param("wrong-outcome", "narutoverse", 700, id="a tick is called straight after the dice"),
        pytest.param("bookkeeping", "narutoverse", 600, id="the legal value is a cap in the next sum"),
    ],
)
def test_a_broken_rule_that_once_went_unconvicted(rule, ruleset, seed):
    assert planted(fight_that_breaks(rule, seed, ruleset)) == []


@each_ruleset
@pytest.mark.parametrize("rule", ["initiative", "out-of-turn"])
def test_a_missing_turn_with_no_witness_is_a_review(rule, ruleset):
    def make(seed: int) -> Generated:
        return fight_that_breaks(rule, seed, ruleset, witnessed=False)

    assert misjudged(FAULT_SEEDS, make, lambda made: planted(made, "review")) == {}
