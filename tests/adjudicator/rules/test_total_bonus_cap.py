from tests.adjudicator.rules.stock import AKANE_MISSES, BOTAN_MISSES, N
from tests.adjudicator.rules.table import Case, table

ROLLED = f"""
    Akane: *wraps herself in flame* [Blazing Aura]
    {BOTAN_MISSES}
    Akane: *her eyes sharpen, and she looses a dart of fire at Botan* [Free action: Hawk Sight] [Flame Arrow]
    Botan: *dodges*
    Akane: <wis 2+10>
    Botan: <dex 19+8>
"""

CASES = [
    Case(
        "more than the cap, cut to the cap",
        f"""
        {ROLLED}
        Akane: //+6 abilities +4 Blazing Aura +3 Hawk Sight, capped at 10, so 22
        """,
    ),
    Case(
        "one past the cap",
        f"""
        {ROLLED}
        Akane: //+4 Flame Birthright +4 Blazing Aura +3 Hawk Sight, so 23  <- violation
        """,
    ),
    Case(
        "at the cap",
        f"""
        {ROLLED}
        Akane: //+10 so 22
        """,
    ),
    Case(
        "only the total is stated",
        f"""
        {ROLLED}
        Akane: //23 with my bonuses  <- violation
        """,
    ),
    Case(
        "both caps passed is one finding",
        f"""
        {ROLLED}
        Akane: //+4 Flame Birthright +3 Pyromancer +4 Blazing Aura, so 23  <- violation
        """,
    ),
    Case(
        "the log alone proves it",
        f"""
        {AKANE_MISSES}
        Botan: //+11 so 33  <- violation
        """,
        roster=None,
    ),
    Case(
        "corrected in time",
        f"""
        {ROLLED}
        Akane: //+11 so 23  <- note
        Akane: //oops, cap is 10. 22  <- or
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "a DM cannot waive it",
        f"""
        {ROLLED}
        DM Kumo: //I'll allow you to go over the cap on this one, Akane
        Akane: //+4 Flame Birthright +4 Blazing Aura +3 Hawk Sight, so 23  <- review
        """,
    ),
    Case(
        "house rule: on top of the ability cap",
        f"""
        {ROLLED}
        Akane: //+6 abilities +4 Blazing Aura +3 Hawk Sight, so 25
        """,
        options={"total_cap_on_top": True},
    ),
    Case(
        "house rule: a lower cap",
        f"""
        {ROLLED}
        Akane: //+6 abilities +4 Blazing Aura, so 22  <- violation
        """,
        options={"total_cap": 9},
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        {ROLLED}
        Akane: //+4 Flame Birthright +4 Blazing Aura +3 Hawk Sight, so 23
        """,
        under=N,
    ),
]

test_total_bonus_cap = table("total-bonus-cap", CASES)
