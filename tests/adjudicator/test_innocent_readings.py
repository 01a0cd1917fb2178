"""Ways of typing that look like a fault, and are none."""

import pytest

from tests.adjudicator.rules.stock import (
    AKANE_ATTACKS,
    AKANE_HITS,
    AKANE_MISSES,
    BOTAN_MISSES,
    CHIE_MISSES,
    DUEL,
    IT_CRITS,
    IT_LANDS,
    TRIO,
)
from tests.fights import findings, hp, judge, only_fight, violations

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
    "a total that is gone over again in a quarrel": f"""
        {OPENING}
        {AKANE_ATTACKS}
        Akane: <wis 15+10>
        Akane: //25 + 4 = 29
        Botan: //where does all that come from
        Akane: //25 + 12 = 37 is what I have. Most is over the limit
    """,
    "a complaint about somebody else's stack": f"""
        {TRIO["elements"]}
        {AKANE_HITS}
        Botan: //two on one AND an illegal stack
        {CHIE_MISSES}
    """,
    "a number in brackets amid a story": f"""
        Akane: //spar? init 12
        Botan: *He has counted the fence posts (14) and said hello to a goat.*
        {AKANE_HITS}
    """,
    "a remark after the name, in prose with no asterisks": f"""
        {OPENING}
        Akane: She picks Botan and thrusts a palm at him. GALE PALM. just the one action so nobody cries
        {IT_LANDS}
    """,
    "a footer in italics": f"""
        {OPENING}
        Akane: *thrusts a palm of wind at Botan* [Gale Palm] *Akane: Health 60, Chakra 46, all well*
        {IT_LANDS}
    """,
    "a first fight, with a sheet that is not approved": f"""
        Botan: //hi, first fight here, my sheet isn't approved yet so bear with me
        {AKANE_HITS}
    """,
    "full HP for the next match": f"""
        {OPENING}
        {AKANE_HITS}
        {BOTAN_MISSES}
        DM Kumo: Akane wins.
        Botan: //70 hp and 40 cp again
    """,
    "a dodge against a roll whose modifier was a slip": f"""
        {OPENING}
        {AKANE_ATTACKS}
        Akane: <1d20+19 7>
        Akane: //oops, fat thumb
        Botan: <dex 11+8>
        Botan: //19, dodged
        Akane: //yep, miss
        {BOTAN_MISSES}
    """,
    "a cost that is for something else": f"""
        {OPENING}
        Akane: *spins up a whirlwind at Botan* [Great Cyclone]
        Akane: //paying 1 cp for Hawk Sight
        Akane: <wis 5+10>
        Botan: <dex 14+8>
    """,
    "a cost that a DM set before the fight": f"""
        DM Kumo: Ha. Yes, Akane may pay 1 CP for her first Great Cyclone this fight. Just the first.
        Botan: //i am being bullied
        Akane: //you are
        {OPENING}
        Akane: *spins up a whirlwind at Botan* [Great Cyclone, 1 CP]
        Akane: <wis 5+10>
        Botan: <dex 14+8>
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


@pytest.mark.parametrize(
    "words", ["my range is 19-20. 7 x1.5 = 11", "7 x1,5 is 11", "7 x1.5 is 10½, so 11", "7, half again is 11"]
)
def test_ways_of_working_out_a_crit(words):
    report = judge(f"{OPENING}{AKANE_ATTACKS}{IT_CRITS}Akane: <2d6 3+4>\nAkane: //crit! {words}")
    assert (findings(report), hp(report)["Botan"]) == ([], 59)


def test_leave_from_somebody_who_may_be_a_dm_is_a_review():
    late = "Botan: *meets it with his fist* [basic attack] //counter\nBotan: <str 15+10>"
    script = f"{OPENING}{AKANE_ATTACKS}\nBotan: //no counter\nAkane: <wis 5+10>\n{late}\n"
    assert [rule for rule, _, _ in violations(judge(script, None))] == ["late-counter"]
    allowed = judge(script + "Juniper: //I'll allow the late counter this once", None)
    assert [(one.rule, one.level) for one in findings(allowed)] == [("late-counter", "review")]


def test_a_victory_dance_ends_no_fight():
    dance = "Akane: *does a victory dance in front of Botan*"
    assert len(judge(f"{OPENING}{AKANE_HITS}{dance}\n{BOTAN_MISSES}").fights) == 1


def test_damage_that_was_rolled_in_advance_claims_no_hit():
    report = judge(f"""
        {OPENING}
        {AKANE_MISSES}
        Botan: *kicks at Akane* [Hammer Kick]
        Botan: <str 2+10>
        Botan: <2d6 6+5>
        Akane: <dex 19+12>
        Botan: //11 damage, wasted
    """)
    assert (findings(report), hp(report)["Akane"]) == ([], 60)


def test_a_pasted_sheet_is_no_move():
    sheet = "Akane: //STR +2 DEX +12 CON +5 WIS +10. [Hawk Sight] (free action)"
    assert "Hawk Sight" not in str(only_fight(judge(f"{sheet}{OPENING}{AKANE_HITS}")).trace)


@pytest.mark.parametrize("words", ["Health: 68 of 70", "68 out of 70", "68/70"])
def test_ways_of_giving_what_is_left(words):
    report = judge(f"{OPENING}{AKANE_HITS}Botan: //{words}")
    assert [rule for rule, _, _ in violations(report)] == ["bookkeeping"]


@pytest.mark.parametrize("again", ["I SAID 29", "29!"])
def test_a_wrong_sum_is_not_put_right_by_saying_it_again(again):
    report = judge(f"""
        {OPENING}
        {AKANE_ATTACKS}
        Akane: <wis 15+10>
        Akane: //25 + 2 = 29
        Botan: <dex 6+8>
        Akane: //{again}
    """)
    assert [rule for rule, _, _ in violations(report)] == ["roll-math"]


def test_a_roll_to_stay_hidden_raises_nothing():
    assert findings(judge(SCRIPTS["a roll to stay hidden from a search"])) == []


def test_a_blow_that_wins_ends_no_fight():
    told = "DM Kumo: The wind wins anyway. Botan takes 7."
    assert len(judge(f"{OPENING}{AKANE_HITS}{told}\n{BOTAN_MISSES}{AKANE_MISSES}").fights) == 1


def test_a_target_is_no_part_of_an_unlisted_name():
    report = judge(f"{OPENING}Akane: *throws needles* [needle squall on bota]{IT_LANDS}", None)
    trace = str(only_fight(report).trace)
    assert "needle squall" in trace
    assert "squall on" not in trace
