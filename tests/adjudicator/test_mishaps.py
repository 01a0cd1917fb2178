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
