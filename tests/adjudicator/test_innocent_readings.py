"""Ways of typing that look like a fault, and are none."""

import pytest

from tests.adjudicator.rules.stock import AKANE_HITS, BOTAN_MISSES, DUEL, IT_LANDS
from tests.fights import judge, only_fight, violations

OPENING = DUEL["elements"]
SCRIPTS = {
    "initiative with its parts after it": f"""
        Akane: //spar? I'm 12 init, 10 dex and the +2
        Botan: //sure. init 8
        {AKANE_HITS}
    """,
    "a DoT that lasts two more rounds": f"""
        {OPENING}
        Akane: *blows grit over Botan* [Stinging Dust]
        {IT_LANDS}
        Akane: //3 dmg now, and it burns 2 more rounds
        {BOTAN_MISSES}
        {AKANE_HITS}
        Akane: //Stinging Dust ticks for 3
        {BOTAN_MISSES}
        {AKANE_HITS}
        Akane: //Stinging Dust ticks for 3
    """,
    "a roll to stay hidden from a search": f"""
        {OPENING}
        {AKANE_HITS}
        {BOTAN_MISSES}
        Akane: *slips into the long grass* [Hide]
        Akane: <hide 16+6>
        Botan: <spot 7+2>
        Botan: *pulls the grass apart, searching*
        Botan: <spot 19+2>
        Akane: <hide 5+6>
    """,
    "a score after the fight": f"""
        {OPENING}
        {AKANE_HITS}
        Botan: ((1-1!!))
    """,
    "a spectator who shouts a jutsu and throws a die": f"""
        {OPENING}
        {AKANE_HITS}
        Emon: *on the fence* Great Cyclone!! [Great Cyclone]
        Emon: <1d20 20>
        {BOTAN_MISSES}
    """,
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_nobody_is_convicted(name):
    report = judge(SCRIPTS[name])
    assert only_fight(report).trace
    assert violations(report) == []


def test_a_victory_dance_ends_no_fight():
    dance = "Akane: *does a victory dance in front of Botan*"
    assert len(judge(f"{OPENING}{AKANE_HITS}{dance}\n{BOTAN_MISSES}").fights) == 1
