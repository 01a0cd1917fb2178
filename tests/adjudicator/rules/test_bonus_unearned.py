from tests.adjudicator.rules.amending import amended
from tests.adjudicator.rules.stock import (
    AKANE_ATTACKS,
    AKANE_MISSES,
    BOTAN_MISSES,
    BOTH,
    IT_LANDS,
    IT_MISSES,
)
from tests.adjudicator.rules.table import Case, table

ARROW = "Akane: *looses a dart of fire at Botan* [Flame Arrow]"
COMPLETE = amended("Akane: {complete: true}")
AT_NIGHT = amended("""
    Akane: {complete: true, abilities: [{name: Night Owl, attack: 2, when: after dark}]}
""")
IN_THE_OPEN = amended("""
    Akane: {complete: true}
    Gale Palm: {extra: [{when: in the open, attack: 2, damage: 1d6}]}
""")
BLINDING = amended("Gale Palm: {penalty: {attack: -2, rounds: 2}}")
# Gale Palm leaves Botan at -2, and he swings back.
BOTAN_SWINGS_BLIND = f"""
    {AKANE_ATTACKS}
    {IT_LANDS}
    Akane: <2d6 3+4>
    Akane: //7 dmg
    Botan: *throws a punch at Akane* [basic attack]
    Akane: *dodges*
"""

CASES = [
    *(
        Case(
            name,
            f"""
            {AKANE_MISSES}
            Akane: //15 + 5 Hawk Sight = 20  <- {level}
            """,
            roster=amended(changes),
        )
        for name, level, changes in (
            (
                "the sheet's unread text is about a cost",
                "violation",
                "Akane: {unread: ['Knack: 1 CP refunded']}",
            ),
            (
                "the sheet's unread text is about rolls",
                "review",
                "Akane: {unread: ['Knack: +2 to WIS rolls']}",
            ),
            ("paying more may buy more", "review", "Gale Palm: {cp_per: gust}"),
        )
    ),
    Case(
        "what the ability gives",
        f"""
        {ARROW}
        {IT_MISSES}
        Akane: //15 + 4 Flame Birthright = 19
        """,
        BOTH,
        roster=COMPLETE,
    ),
    Case(
        "less than the ability gives",
        f"""
        {ARROW}
        {IT_MISSES}
        Akane: //15 + 2 Flame Birthright = 17
        """,
        roster=COMPLETE,
    ),
    Case(
        "more than the ability gives",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 5 Hawk Sight = 20  <- violation
        """,
        BOTH,
    ),
    Case(
        "an ability that does not cover the jutsu",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 4 Flame Birthright = 19  <- violation
        """,
        BOTH,
    ),
    Case(
        "a bonus from nowhere on a complete sheet",
        f"""
        {AKANE_MISSES}
        Botan: //22 + 3 = 25  <- violation
        """,
        BOTH,
    ),
    Case(
        "a sheet that is not complete may lack the source",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 5 lucky charm = 20  <- review
        """,
        BOTH,
    ),
    Case(
        "the same source is asked about once",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 5 lucky charm = 20  <- review
        {BOTAN_MISSES}
        {AKANE_MISSES}
        Akane: //15 + 5 lucky charm = 20
        """,
    ),
    Case(
        "a running buff",
        f"""
        Akane: *is wrapped in flame* [Blazing Aura]
        {BOTAN_MISSES}
        {AKANE_MISSES}
        Akane: //15 + 4 Blazing Aura = 19
        """,
        BOTH,
        roster=COMPLETE,
    ),
    Case(
        "a buff whose casting is not in the log",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 4 Blazing Aura = 19  <- review
        """,
        roster=COMPLETE,
    ),
    Case(
        "a free-action buff in the roster would explain it",
        f"""
        {AKANE_MISSES}
        Botan: //22 + 2 = 24  <- review
        """,
    ),
    Case(
        "an ability with a condition may be claimed",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 2 Night Owl = 17
        """,
        BOTH,
        roster=AT_NIGHT,
    ),
    Case("an ability with a condition need not be claimed", AKANE_MISSES, roster=AT_NIGHT),
    Case(
        "a condition does not make it larger",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 6 Night Owl = 21  <- violation
        """,
        roster=AT_NIGHT,
    ),
    Case(
        "a jutsu's extra, on the roll and on the damage",
        f"""
        {AKANE_ATTACKS}
        {IT_LANDS}
        Akane: //25 + 2 = 27
        Akane: <3d6 3+4+5>
        Akane: //12 dmg
        """,
        BOTH,
        roster=IN_THE_OPEN,
    ),
    Case(
        "more than a jutsu's extra",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 6 = 21  <- violation
        """,
        roster=IN_THE_OPEN,
    ),
    Case(
        "bonus damage that the ability gives",
        f"""
        {ARROW}
        {IT_LANDS}
        Akane: <1d8 5>
        Akane: //5 + 6 Flame Birthright = 11 dmg
        """,
        BOTH,
        roster=COMPLETE,
    ),
    Case(
        "bonus damage from an ability that does not cover the jutsu",
        f"""
        {AKANE_ATTACKS}
        {IT_LANDS}
        Akane: <2d6 3+4>
        Akane: //7 + 5 Pyromancer = 12 dmg  <- violation
        """,
        BOTH,
    ),
    Case(
        "bonus damage from nowhere on a complete sheet",
        f"""
        {AKANE_ATTACKS}
        {IT_LANDS}
        Akane: <2d6 3+4>
        Akane: //7 + 3 = 10 dmg  <- violation
        """,
        roster=COMPLETE,
    ),
    Case(
        "bonus damage that the sheet may lack",
        f"""
        {AKANE_ATTACKS}
        {IT_LANDS}
        Akane: <2d6 3+4>
        Akane: //7 + 3 = 10 dmg  <- review
        """,
    ),
    Case(
        "a penalty is taken off",
        f"""
        {BOTAN_SWINGS_BLIND}
        Botan: <str 4+10>
        Botan: //14 - 2 = 12
        Akane: <dex 11+12>
        """,
        BOTH,
        roster=BLINDING,
    ),
    Case(
        "a penalty is left out of the parts",
        f"""
        {BOTAN_SWINGS_BLIND}
        Botan: <1d20 4>
        Botan: //4 + 10 str = 14  <- violation
        Akane: <dex 11+12>
        """,
        BOTH,
        roster=BLINDING,
    ),
    Case(
        "corrected in time",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 5 Hawk Sight = 20  <- note
        Akane: //sorry, 15 + 3 Hawk Sight = 18
        """,
    ),
    Case(
        "a broken cap is the one finding",
        f"""
        {AKANE_MISSES}
        Botan: //22 + 11 = 33  <- violation total-bonus-cap
        """,
    ),
    Case(
        "no roster",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 5 Hawk Sight = 20
        """,
        roster=None,
        unchecked=True,
    ),
]

test_bonus_unearned = table("bonus-unearned", CASES)
