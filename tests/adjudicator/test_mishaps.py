"""Nothing that befalls a log by accident creates a violation.

`python -m tests.adjudicator.mishap_sweep` tries every way, on every fixture and far more random fights.
"""

from random import Random

import pytest

from tests.adjudicator.mishaps import MISHAPS, fixture_fights, new_convictions, random_fights

# Of all the ways in which a mishap could strike one fight.
TRIES = 3


@pytest.fixture(scope="module")
def fights():
    return [*fixture_fights("fights"), *random_fights(range(15))]


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_convicts_nobody(fights, mishap):
    dice, tried, convicted = Random(mishap), 0, []
    for fight in fights:
        ways = list(MISHAPS[mishap](fight, dice))
        struck = dice.sample(ways, min(TRIES, len(ways)))
        tried += len(struck)
        convicted += new_convictions(fight, struck)
    assert tried > len(fights)
    assert convicted == []


@pytest.mark.parametrize("name", ["guild/14.json", "quills/04.txt"])
def test_no_blank_convicts_where_a_post_could_be_taken_for_an_answer(name):
    fight = next(one for one in fixture_fights("batches") if one.name == name)
    struck = list(MISHAPS["blank_field"](fight, Random(0)))
    assert any(one.name.endswith("without categories") for one in struck)
    assert list(new_convictions(fight, struck)) == []
