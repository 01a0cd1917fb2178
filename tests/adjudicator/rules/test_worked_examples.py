"""The sums that the two rulebooks work through, replayed as fights."""

import pytest

from tests.adjudicator.rules.stock import (
    AKANE_ATTACKS,
    AKANE_PASSES,
    BOTAN_MISSES,
    BOTAN_STAYS_STUNNED,
    DUEL,
    IT_CRITS,
    IT_LANDS,
    IT_MISSES,
)
from tests.fights import cp, examples_with, findings, hp, judge, only_fight

ROSTER = examples_with("""
characters:
  - {name: Eiko, initiative: 2, mods: {dex: 15}}
  - {name: Fumio, mods: {dex: 16}}
jutsu:
  - {name: Twin Tempest, branch: ninjutsu, rank: A, cp: 12, damage: 4d6}
  - {name: Howling Spiral, branch: ninjutsu, rank: A, cp: 13, damage: 4d6}
  - {name: Itching Pollen, branch: ninjutsu, cp: 2, dot: {damage: 1, rounds: 3}}
  - {name: Prickly Seeds, branch: ninjutsu, cp: 2, dot: {damage: 1, rounds: 3}}
  - {name: Searing Haze, branch: ninjutsu, cp: 2, dot: {damage: 3, rounds: 2}}
  - {name: Long Lull, branch: ninjutsu, cp: 6, stun: {type: physical, rounds: 3, dc: 20, resist: [str, con]}}
  - {name: Blinding Sand, branch: ninjutsu, cp: 3, penalty: {attack: -2, rounds: 2}}
""")


def duel(script, roster=ROSTER, ruleset="elements"):
    return judge(f"{DUEL[ruleset]}\n{script}", roster, ruleset)


def faults(report):
    return [(found.rule, found.level, found.actor) for found in findings(report) if found.level != "note"]


def ticks(jutsu, damage, times):
    return f"{BOTAN_MISSES}\n{AKANE_PASSES}\nAkane: //{jutsu} ticks for {damage}\n" * times


class TestInitiative:
    @pytest.mark.parametrize(("stated", "expected"), [(17, []), (18, [("initiative", "violation", "Eiko")])])
    def test_a_modifier_of_15_and_a_bonus_of_2_make_17(self, stated, expected):
        report = judge(
            f"""
            Eiko: //spar? init {stated}
            Fumio: //sure. init 16, you first
            Eiko: *throws a punch at Fumio* [basic attack]
            Fumio: *dodges*
            Eiko: <dex 3+15>
            Fumio: <dex 12+16>
            """,
            ROSTER,
        )
        assert faults(report) == expected
        assert only_fight(report).order == ["Eiko", "Fumio"]

    def test_15_19_and_5_go_as_19_15_5(self):
        report = judge(
            """
            Akane: //three-way spar? init 15
            Botan: //sure. init 19
            Chie: //ok, init 5
            Botan: *throws a punch at Akane* [basic attack]
            Akane: *dodges*
            Botan: <dex 2+19>
            Akane: <dex 12+15>
            """,
            roster=None,
        )
        assert faults(report) == []
        assert only_fight(report).order == ["Botan", "Akane", "Chie"]
        assert only_fight(report).next_up == "Akane"


BANDS = [(1, 7, 1), (8, 12, 2), (13, 17, 3), (18, 22, 4), (23, 27, 5), (28, 32, 6), (33, 37, 7), (38, 40, 8)]


@pytest.mark.parametrize(("level", "term"), [(level, term) for *ends, term in BANDS for level in ends])
class TestDamageTable:
    """Flame Arrow costs 2 CP, so its cap is the level's term plus 4."""

    def arrow(self, level, bonus):
        roster = examples_with(f"""
            characters:
              - name: Akane
                level: {level}
                mods: {{dex: 12, wis: 10}}
                abilities: [{{name: Flame Birthright, damage: 15}}]
        """)
        return duel(
            f"""
            Akane: *looses a dart of fire at Botan* [Flame Arrow]
            {IT_LANDS}
            Akane: <1d8 5>
            Akane: //5 + {bonus} bonus = {5 + bonus} dmg
            """,
            roster,
        )

    def test_at_the_cap(self, level, term):
        report = self.arrow(level, term + 4)
        assert faults(report) == []
        assert hp(report)["Botan"] == 70 - 5 - term - 4

    def test_one_past_the_cap(self, level, term):
        report = self.arrow(level, term + 5)
        assert faults(report) == [("damage-bonus-cap", "violation", "Akane")]
        assert findings(report, "violation")[0].arithmetic.limit == term + 4


class TestCpReductions:
    def multicast(self, first, second):
        return duel(f"""
            Akane: *fires at Botan* [Multicast: Twin Tempest {first} CP + Howling Spiral {second} CP]
            {IT_MISSES}
            Akane: <wis 7+10>
            Botan: <dex 12+8>
        """)

    def test_8_goes_down_to_3(self):
        report = duel(f"Akane: *spins up a whirlwind at Botan* [Great Cyclone, 3 CP]\n{IT_MISSES}")
        assert faults(report) == []
        assert cp(report)["Akane"] == 57

    def test_8_does_not_go_down_to_2(self):
        report = duel(f"Akane: *spins up a whirlwind at Botan* [Great Cyclone, 2 CP]\n{IT_MISSES}")
        assert faults(report) == [("cp-cost", "violation", "Akane")]

    def test_12_and_13_in_one_round_go_down_to_7_and_8(self):
        report = self.multicast(7, 8)
        assert faults(report) == []
        assert cp(report)["Akane"] == 45

    @pytest.mark.parametrize(("first", "second"), [(6, 8), (7, 7), (6, 9)])
    def test_neither_goes_lower(self, first, second):
        assert faults(self.multicast(first, second)) == [("cp-cost", "violation", "Akane")]


@pytest.mark.parametrize(
    ("second", "damage", "rounds"),
    [
        pytest.param("Prickly Seeds", 1, 5, id="1 for 2 rounds and 1 for 3 are 1 for 5"),
        pytest.param("Bitter Smog", 2, 4, id="1 for 2 rounds and 2 for 2 are 2 for 4"),
    ],
)
class TestTwoDots:
    """Itching Pollen deals 1 on landing, and has 2 rounds left when the second DoT lands."""

    def both_land(self, second, damage, rounds, then=""):
        return duel(f"""
            Akane: *blows pollen over Botan* [Itching Pollen]
            {IT_LANDS}
            Akane: //1 dmg for 3 rounds
            {BOTAN_MISSES}
            Akane: *sends a second cloud at Botan* [{second}]
            {IT_LANDS}
            Akane: //the DoT is now {damage} dmg for {rounds} rounds
            {then}
        """)

    def test_it_runs_its_course(self, second, damage, rounds):
        report = self.both_land(second, damage, rounds, then=ticks("the DoT", damage, rounds - 1))
        assert faults(report) == []
        assert hp(report)["Botan"] == 70 - 1 - damage * rounds

    def test_it_runs_no_longer(self, second, damage, rounds):
        report = self.both_land(second, damage, rounds, then=ticks("the DoT", damage, rounds))
        assert faults(report) == [("effect-timing", "violation", "Akane")]

    def test_no_more_damage_may_be_claimed(self, second, damage, rounds):
        assert faults(self.both_land(second, damage + 1, rounds)) == [("dot-stacking", "violation", "Akane")]

    def test_no_more_rounds_may_be_claimed(self, second, damage, rounds):
        assert faults(self.both_land(second, damage, rounds + 1)) == [("dot-stacking", "violation", "Akane")]


class TestElementsCrits:
    def crit(self, jutsu, then):
        return duel(f"Akane: *lets fly at Botan* [{jutsu}]\n{IT_CRITS}\n{then}")

    def test_14_damage_becomes_21(self):
        report = self.crit("Great Cyclone", "Akane: <3d6 5+5+4>\nAkane: //crit, 21 dmg")
        assert faults(report) == []
        assert [step.damage for step in only_fight(report).trace] == [21]
        assert hp(report)["Botan"] == 49

    def test_14_damage_does_not_become_28(self):
        report = self.crit("Great Cyclone", "Akane: <3d6 5+5+4>\nAkane: //crit, 28 dmg")
        assert faults(report) == [("crit-math", "violation", "Akane")]
        [found] = findings(report, "violation")
        assert "21" in found.message
        assert "28" in found.message

    @pytest.mark.parametrize(
        ("turns_lost", "expected"), [(5, []), (4, [("acted-while-stunned", "violation", "Botan")])]
    )
    def test_a_stun_of_3_rounds_becomes_5(self, turns_lost, expected):
        waiting = f"{BOTAN_STAYS_STUNNED}\n{AKANE_PASSES}\n" * turns_lost
        report = self.crit("Long Lull", f"Akane: //crit, stunned for 5 rounds\n{waiting}{BOTAN_MISSES}")
        assert faults(report) == expected

    def test_a_dot_of_3_for_2_rounds_becomes_3_for_3(self):
        report = self.crit(
            "Searing Haze", f"Akane: //crit, 3 dmg for 3 rounds\n{ticks('Searing Haze', 3, 2)}"
        )
        assert faults(report) == []
        assert hp(report)["Botan"] == 61

    def test_a_penalty_for_2_rounds_lasts_3(self):
        report = self.crit("Blinding Sand", "Akane: //crit, -2 to your attack rolls for 3 rounds")
        assert faults(report) == []
        assert [bool(each.effects) for each in only_fight(report).combatants if each.name == "Botan"] == [
            True
        ]

    @pytest.mark.parametrize(
        ("jutsu", "claim"),
        [
            ("Long Lull", "stunned for 6 rounds"),
            ("Searing Haze", "3 dmg for 4 rounds"),
            ("Blinding Sand", "-2 to your attack rolls for 4 rounds"),
        ],
    )
    def test_one_round_more_is_too_many(self, jutsu, claim):
        assert faults(self.crit(jutsu, f"Akane: //crit, {claim}")) == [("crit-math", "violation", "Akane")]


class TestNarutoVerseCrits:
    def test_damage_and_bonus_are_added_and_then_doubled(self):
        script = f"""
            Akane: *looses a dart of fire at Botan* [Flame Arrow]
            {IT_CRITS}
            Akane: <1d8 5>
            Akane: //5 + 6 = 11, crit x2 = 22 dmg
        """
        report = duel(script, ruleset="narutoverse")
        assert faults(report) == []
        assert hp(report)["Botan"] == 48

    def test_a_dot_is_doubled_on_impact_alone(self):
        script = f"""
            Akane: *blows grit over Botan* [Stinging Dust]
            {IT_CRITS}
            Akane: //crit! 3 x 2 = 6 dmg
            {ticks("Stinging Dust", 3, 2)}
        """
        report = duel(script, ruleset="narutoverse")
        assert faults(report) == []
        assert hp(report)["Botan"] == 70 - 6 - 3 - 3


@pytest.mark.parametrize("ruleset", ["elements", "narutoverse"])
def test_both_sides_of_a_counter_pay_and_only_the_winner_lands(ruleset):
    script = f"""
        {AKANE_ATTACKS}
        Botan: *meets her with a falling heel* [Counter: Hammer Kick]
        Akane: <wis 5+10>
        Botan: <str 14+10>
        Botan: <2d6 3+4>
    """
    report = duel(script, ruleset=ruleset)
    assert hp(report) == {"Akane": 53, "Botan": 70}
    assert cp(report) == {"Akane": 56, "Botan": 36}
