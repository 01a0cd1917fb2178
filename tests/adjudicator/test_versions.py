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
ONE_MORE = AKANE_HITS.replace("Botan: <dex", "Akane: //25 + 12 = 37\nBotan: <dex")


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


def copy_of(script, clock_ahead=0):
    return write_log(f"+{1 + clock_ahead}s {script.lstrip()}").encode()


@pytest.mark.parametrize("forged_first", [True, False])
def test_lines_after_the_end_of_the_other_players_copy_convict_nobody(forged_first):
    copies = [copy_of(HONEST), copy_of(HONEST + ONE_MORE, clock_ahead=40)]
    fight = only_fight(judge(read_logs(copies[::-1] if forged_first else copies), EXAMPLES))
    [finding] = fight.findings
    assert (finding.level, fight.undone) == ("review", None) and "Only one copy" in finding.reason
    assert [point.finding for point in fight.open_points] == [finding.id]


def test_a_log_that_has_grown_convicts_in_its_new_lines():
    lines = copy_of(HONEST + ONE_MORE).splitlines(True)
    saves = [b"".join(lines[:-8]), b"".join(lines[2:])]
    assert len(violations(judge(read_logs(saves), EXAMPLES))) == 1


def test_a_copy_that_stops_early_lifts_nothing_that_it_shows_too():
    copies = [copy_of(PADDED), copy_of(PADDED + ONE_MORE, clock_ahead=40)]
    assert [one.level for one in findings(judge(read_logs(copies), EXAMPLES))] == ["violation", "review"]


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
