from tests.adjudicator.rules.stock import BOTAN_MISSES, IT_CRITS, IT_LANDS, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

# Akane is level 20 and Flame Arrow costs 2, so her cap in Elements is 8.
ARROW_HITS = f"""
    Akane: *looses a dart of fire at Botan* [Flame Arrow]
    {IT_LANDS}
    Akane: <1d8 5>
"""
RANKED = examples_with("""
characters:
  - name: Akane
    level: 20
    mods: {dex: 12, wis: 10}
    rank_damage: 3
    abilities: [{name: Flame Birthright, applies_to: [fire], damage: 8}]
""")

CASES = [
    Case(
        "at the cap",
        f"""
        {ARROW_HITS}
        Akane: //5 + 8 bonus = 13 dmg
        """,
    ),
    Case(
        "one past the cap",
        f"""
        {ARROW_HITS}
        Akane: //5 + 9 bonus = 14 dmg  <- violation
        """,
    ),
    Case(
        "only the total is stated",
        f"""
        {ARROW_HITS}
        Akane: //16 dmg  <- violation
        """,
    ),
    Case(
        "more than the cap, cut to the cap",
        f"""
        {ARROW_HITS}
        Akane: //+11 from abilities, capped at 8, so 13 dmg
        """,
    ),
    Case(
        "the cap comes before a crit",
        f"""
        Akane: *looses a dart of fire at Botan* [Flame Arrow]
        {IT_CRITS}
        Akane: <1d8 6>
        Akane: //6 + 8 bonus = 14, crit x1.5 = 21 dmg
        """,
    ),
    Case(
        "rank damage is outside the cap",
        f"""
        {ARROW_HITS}
        Akane: //5 + 3 rank + 8 Flame Birthright = 16 dmg
        """,
        roster=RANKED,
    ),
    Case(
        "corrected in time",
        f"""
        {ARROW_HITS}
        Akane: //5 + 11 bonus = 16 dmg  <- note
        Akane: //sorry, cap is 8. make that 13 dmg  <- or
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "the DM allows it",
        f"""
        {ARROW_HITS}
        DM Kumo: //I'll allow the full bonus on this one, Akane
        Akane: //5 + 11 bonus = 16 dmg  <- note
        """,
    ),
    Case(
        "no level, so no cap",
        f"""
        {ARROW_HITS}
        Akane: //5 + 11 bonus = 16 dmg
        """,
        roster=None,
        unchecked=True,
    ),
    Case(
        "level and cost learnt from the log",
        f"""
        Akane: //I'm level 20
        Akane: *looses a dart of fire at Botan* [Flame Arrow, 2 CP]
        {IT_LANDS}
        Akane: <1d8 5>
        Akane: //5 + 19 from abilities = 24 dmg  <- violation
        """,
        roster=None,
    ),
    Case(
        "a cost learnt from the log may be up to 5 below the listed one",
        f"""
        Akane: //I'm level 20
        Akane: *looses a dart of fire at Botan* [Flame Arrow, 2 CP]
        {IT_LANDS}
        Akane: <1d8 5>
        Akane: //5 + 18 from abilities = 23 dmg  <- review
        """,
        roster=None,
    ),
    Case(
        "the listed cost counts, not the cost paid",
        f"""
        Akane: *looses a dart of fire at Botan* [Flame Arrow, 1 CP]
        {IT_LANDS}
        Akane: <1d8 5>
        Akane: //5 + 8 bonus = 13 dmg
        """,
    ),
    Case(
        "house rule: the cost paid counts",
        f"""
        Akane: *looses a dart of fire at Botan* [Flame Arrow, 1 CP]
        {IT_LANDS}
        Akane: <1d8 5>
        Akane: //5 + 7 bonus = 12 dmg  <- violation
        """,
        options={"damage_cap_cost": "paid"},
    ),
    Case(
        "house rule: three for each CP",
        f"""
        {ARROW_HITS}
        Akane: //5 + 10 bonus = 15 dmg
        """,
        options={"damage_cap_per_cp": 3},
    ),
    Case(
        "house rule: another level table",
        f"""
        {ARROW_HITS}
        Akane: //5 + 8 bonus = 13 dmg  <- violation
        """,
        options={"damage_cap_by_level": {1: 1, 20: 3}},
    ),
    Case(
        "at NarutoVerse's cap",
        f"""
        {ARROW_HITS}
        Akane: //5 + 10 from passives = 15 dmg
        """,
        under=N,
    ),
    Case(
        "one past NarutoVerse's cap",
        f"""
        {ARROW_HITS}
        Akane: //5 + 6 Flame Birthright + 5 Pyromancer = 16 dmg  <- violation
        """,
        under=N,
    ),
    Case(
        "house rule: a higher flat cap",
        f"""
        {ARROW_HITS}
        Akane: //5 + 6 Flame Birthright + 5 Pyromancer = 16 dmg
        """,
        under=N,
        options={"passive_damage_cap": 11},
    ),
]

test_damage_bonus_cap = table("damage-bonus-cap", CASES)
