from tests.adjudicator.rules.stock import A_TIE, BOTAN_MISSES, N
from tests.adjudicator.rules.table import Case, table

CASES = [
    Case(
        "bare dice",
        f"""
        {A_TIE}
        Akane: <1d20 10>
        Botan: <1d20 13>
        Akane: //miss
        """,
    ),
    Case(
        "a modifier is added",
        f"""
        {A_TIE}
        Akane: <1d20 10>
        Botan: <1d20 13>
        Akane: //10 + 10 = 20, hit  <- violation
        Akane: <2d6 3+4>
        """,
    ),
    Case(
        "the bag prints a modifier but the dice decide",
        f"""
        {A_TIE}
        Akane: <wis 12+10>
        Botan: <dex 13+8>
        Akane: //dice only, 12 vs 13, miss
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "the bag's totals decide",
        f"""
        {A_TIE}
        Akane: <wis 12+10>  <- or
        Botan: <dex 13+8>
        Akane: //22 vs 21, hit  <- violation
        Akane: <2d6 3+4>  <- or
        """,
    ),
    Case(
        "the bag prints a modifier and the winner is the same",
        f"""
        {A_TIE}
        Akane: <wis 17+10>
        Botan: <dex 3+8>
        Akane: <2d6 3+4>
        """,
    ),
    Case(
        "corrected in time",
        f"""
        {A_TIE}
        Akane: <1d20 10>
        Botan: <1d20 13>
        Akane: //10 + 10 = 20, hit  <- note
        Akane: //sorry, no mods on a reroll. 10, miss  <- or
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "NarutoVerse keeps bonuses",
        f"""
        {A_TIE}
        Akane: <wis 12+10>
        Botan: <dex 13+8>
        Akane: //22 vs 21, hit
        Akane: <2d6 3+4>
        """,
        under=N,
    ),
    Case(
        "house rule: bonuses are kept",
        f"""
        {A_TIE}
        Akane: <wis 12+10>
        Botan: <dex 13+8>
        Akane: //22 vs 21, hit
        Akane: <2d6 3+4>
        """,
        options={"reroll_keeps_bonuses": True},
    ),
]

test_reroll_bonus = table("reroll-bonus", CASES)
