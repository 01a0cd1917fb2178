"""The foes that a DM runs."""

import pytest

from tests.fights import findings, hp, judge, violations

AKANE_HITS = """
    Akane: *thrusts a palm of wind at the {}* [Gale Palm]
    Akane: <wis 15+10>
    DM Kumo: <1d20 4>
    Akane: <2d6 3+4>
"""
AKANE_IS_HIT = """
    DM Kumo: <1d20 19>
    Akane: <dex 2+12>
"""


@pytest.mark.parametrize(
    "attack",
    [
        "*The ogre swings at Akane.*",
        "The ogre stamps at Akane.",
        "Ogre swings a club at Akane, +7.",
        "It lunges for Akane. Counter?",
    ],
)
def test_an_npc_is_one_fighter_however_its_attack_is_told(attack):
    report = judge(f"""
        DM Kumo: Marsh Ogre, 40 HP. Akane first.
        {AKANE_HITS.format("ogre")}
        DM Kumo: {attack}
        {AKANE_IS_HIT}
        DM Kumo: *The club catches her. 8 damage to Akane.*
    """)
    assert (hp(report), findings(report)) == ({"Akane": 52, "Marsh Ogre": 33}, [])


def test_each_npc_keeps_its_own_hp():
    report = judge(f"""
        DM Kumo: Reed Archer 18 HP. Ford Spearman 24 HP.
        {AKANE_HITS.format("archer")}
        DM Kumo: Archer 11.
        DM Kumo: The spearman charges Akane.
        {AKANE_IS_HIT}
        DM Kumo: Akane takes 5 damage.
        {AKANE_HITS.format("spearman")}
    """)
    assert hp(report) == {"Akane": 55, "Reed Archer": 11, "Ford Spearman": 17}


def test_a_dm_may_tell_of_an_npc_that_rolls_under_its_own_name():
    report = judge("""
        Akane: *thrusts a palm of wind at the tiger* [Gale Palm]
        Akane: <wis 2+10>
        Dune Tiger: <dex 15+4>
        DM Kumo: *The wet tiger rakes at Akane.*
        Dune Tiger: <str 16+6>
        Akane: <dex 2+12>
        DM Kumo: <2d6 5+4>
    """)
    assert hp(report) == {"Akane": 51, "Dune Tiger": None}
    assert "DM Kumo" in [quote.speaker for quote in report.fights[0].transcript if "rakes" in quote.text]


def test_a_stun_that_a_dm_only_tells_of_holds():
    report = judge(f"""
        DM Kumo: The spider sprays web at Akane.
        {AKANE_IS_HIT}
        DM Kumo: Akane is stunned for 2 rounds. STR or CON, DC 18 to break.
        Akane: *strains to break free*
        Akane: <str 2+6>
        Akane: //failed
        {AKANE_HITS.format("spider")}
    """)
    assert [rule for rule, _, _ in violations(report)] == ["acted-while-stunned"]
