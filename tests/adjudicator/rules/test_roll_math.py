from tests.adjudicator.rules.stock import AKANE_ATTACKS, BOTAN_MISSES, BOTH, IT_LANDS, IT_MISSES
from tests.adjudicator.rules.table import Case, table

ARROW = f"""
    Akane: *looses a dart of fire at Botan* [Flame Arrow]
    {IT_MISSES}
"""

CASES = [
    Case(
        "the sum is right",
        f"""
        {ARROW}
        Akane: //15 + 4 = 19
        """,
        under=BOTH,
    ),
    Case(
        "the sum is one too high",
        f"""
        {ARROW}
        Akane: //15 + 3 = 19  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "the log alone proves it",
        f"""
        {ARROW}
        Akane: //15 + 4 = 20  <- violation
        """,
        under=BOTH,
        roster=None,
    ),
    Case(
        "the sum is too low",
        f"""
        {ARROW}
        Akane: //15 + 4 = 18  <- note?
        """,
        under=BOTH,
    ),
    Case(
        "corrected in time",
        f"""
        {ARROW}
        Akane: //15 + 4 = 20  <- note
        Akane: //sorry, 19  <- or
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a damage sum is too high",
        f"""
        Akane: *looses a dart of fire at Botan* [Flame Arrow]
        {IT_LANDS}
        Akane: <1d8 5>
        Akane: //5 + 6 = 12 dmg  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "a face that the die lacks",
        f"""
        {AKANE_ATTACKS}
        {IT_LANDS}
        Akane: <2d6 7+4>  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "the die's top face",
        f"""
        {AKANE_ATTACKS}
        {IT_LANDS}
        Akane: <2d6 6+6>
        """,
        under=BOTH,
    ),
    Case(
        "a typed modifier that matches the sheet",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: ((5+10=15 for wis))
        Botan: <dex 14+8>
        """,
        under=BOTH,
    ),
    Case(
        "a typed modifier above the sheet",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <wis 5+10>
        Botan: ((14+11=25 for dex))  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "one die too many",
        f"""
        {AKANE_ATTACKS}
        {IT_LANDS}
        Akane: <3d6 3+4+2>  <- violation
        Akane: //9 dmg  <- or
        """,
        under=BOTH,
    ),
    Case(
        "bigger dice",
        f"""
        {AKANE_ATTACKS}
        {IT_LANDS}
        Akane: <2d8 3+4>  <- violation
        Akane: //7 dmg  <- or
        """,
        under=BOTH,
    ),
    Case(
        "a stale sheet is one review",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <wis 5+11>  <- review
        Botan: <dex 14+8>
        {BOTAN_MISSES}
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <wis 7+11>
        Botan: <dex 14+8>
        """,
        under=BOTH,
    ),
    Case(
        "a stale sheet cannot convict",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <wis 5+11>  <- review
        Botan: <dex 14+8>
        {BOTAN_MISSES}
        Akane: *looses a dart of fire at Botan* [Flame Arrow]
        Botan: *dodges*
        Akane: <wis 15+11>
        Botan: <dex 6+8>
        Akane: <1d8 5>
        Akane: //5 + 9 bonus = 14 dmg  <- review damage-bonus-cap
        """,
    ),
]

test_roll_math = table("roll-math", CASES)
