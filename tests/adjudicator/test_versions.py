"""Copies that differ convict nobody on what they differ in."""

from itertools import permutations

import pytest

from adjudicator.judge import judge
from parser.reading import read_logs
from tests.adjudicator.test_bouts import AKANE_HITS, BOTAN_MISSES, SPAR
from tests.fights import EXAMPLES, findings, only_fight, violations
from tests.scripts import write_log

HONEST = SPAR + AKANE_HITS + BOTAN_MISSES
PADDED = HONEST.replace("Botan: <dex", "Akane: //25 + 12 = 37\nBotan: <dex")


def together(*scripts):
    return judge(read_logs([write_log(script).encode() for script in scripts]), EXAMPLES)


@pytest.mark.parametrize(
    "scripts", [*permutations([HONEST, PADDED]), *permutations([HONEST, PADDED, PADDED + "A: gg"])]
)
def test_a_fault_in_only_some_copies_is_put_to_the_dm(scripts):
    [finding] = only_fight(together(*scripts)).findings
    assert (finding.rule, finding.level) == ("total-bonus-cap", "review")
    assert "copies of this log differ" in finding.reason


def test_a_fault_in_every_copy_convicts_once():
    report = together(PADDED, PADDED.replace("*dodges*", "*ducks*"))
    assert violations(report) == [("total-bonus-cap", "Akane", 6)]


def test_one_line_on_a_channel_that_the_other_copy_lacks_convicts_nobody():
    report = together(PADDED.replace("//25", "[Party] 25"), HONEST)
    assert [finding.level for finding in findings(report)] == ["review"]


@pytest.mark.parametrize("forged_first", [True, False])
def test_an_edited_clock_convicts_nobody(forged_first):
    script = """
        +1s Akane: //spar? init 12
        Botan: //sure, init 8
        Akane: *thrusts a palm of wind at Botan* [Gale Palm]
        +{}s Akane: <wis 15+10>
        +2s Botan: *counters with a kick* [Hammer Kick]
        Botan: <str 19+10>
        Botan: <2d6 3+4>
    """
    honest, forged = script.format(2), script.format(150)
    assert (violations(together(honest)), len(violations(together(forged)))) == ([], 1)
    assert violations(together(*((forged, honest) if forged_first else (honest, forged)))) == []
