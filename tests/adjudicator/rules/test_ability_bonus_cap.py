from tests.adjudicator.rules.stock import AKANE_MISSES, BOTAN_MISSES, BOTH, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

ROLLED = """
    Akane: *looses a dart of fire at Botan* [Flame Arrow]
    Botan: *dodges*
    Akane: <wis 2+10>
    Botan: <dex 17+8>
"""
NO_ACTIVES = examples_with("""
characters:
  - name: Akane
    mods: {dex: 12, wis: 10}
    abilities: [{name: Flame Birthright, attack: 4}, {name: Pyromancer, attack: 3}]
""")
GUARDED = examples_with("""
characters:
  - name: Botan
    mods: {dex: 8}
    abilities: [{name: Sure Footing, defense: 4}, {name: Wary, defense: 3}]
""")

CASES = [
    Case(
        "more than the cap, cut to the cap",
        f"""
        {ROLLED}
        Akane: //+4 Flame Birthright +3 Pyromancer, capped at 6, so 18
        """,
    ),
    Case(
        "one past the cap",
        f"""
        {ROLLED}
        Akane: //+4 Flame Birthright +3 Pyromancer, so 19  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "at the cap",
        f"""
        {ROLLED}
        Akane: //+6 from abilities, 18
        """,
    ),
    Case(
        "at NarutoVerse's cap",
        f"""
        {ROLLED}
        Akane: //+5 from abilities, 17
        """,
        under=N,
    ),
    Case(
        "one past NarutoVerse's cap",
        f"""
        {ROLLED}
        Akane: //+6 from abilities, 18  <- violation
        """,
        under=N,
    ),
    Case(
        "a bare bonus that only passives can explain",
        f"""
        {ROLLED}
        Akane: //+7 so 19  <- violation
        """,
        under=BOTH,
        roster=NO_ACTIVES,
    ),
    Case(
        "the log alone proves it",
        f"""
        {ROLLED}
        Akane: //+7 from passive abilities, 19  <- violation
        """,
        under=BOTH,
        roster=None,
    ),
    Case(
        "with no roster, a bare bonus may be from an active",
        f"""
        {ROLLED}
        Akane: //+7 so 19  <- review
        """,
        roster=None,
    ),
    Case(
        "on a defense",
        f"""
        {AKANE_MISSES}
        Botan: //+4 Sure Footing +3 Wary, so 29  <- violation
        """,
        under=BOTH,
        roster=GUARDED,
    ),
    Case(
        "an active is outside the cap",
        f"""
        Akane: *her eyes sharpen* [Free action: Hawk Sight]
        {ROLLED}
        Akane: //+6 abilities +3 Hawk Sight, so 21
        """,
    ),
    Case(
        "corrected in time",
        f"""
        {ROLLED}
        Akane: //+4 Flame Birthright +3 Pyromancer, so 19  <- note
        Akane: //sorry, forgot the cap. +5, so 17  <- or
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "corrected once the next turn has begun",
        f"""
        {ROLLED}
        Akane: //+4 Flame Birthright +3 Pyromancer, so 19  <- violation
        {BOTAN_MISSES}
        Akane: //oh, that should have been capped last turn, sorry
        """,
    ),
    Case(
        "a DM cannot waive it",
        f"""
        DM Kumo: //Akane, I'll allow you to go over the cap this turn
        {ROLLED}
        Akane: //+4 Flame Birthright +3 Pyromancer, so 19  <- review
        """,
        under=BOTH,
    ),
    Case(
        "the opponent cannot waive it",
        f"""
        {ROLLED}
        Akane: //+4 Flame Birthright +3 Pyromancer, so 19  <- violation
        Botan: //fine by me
        """,
    ),
    Case(
        "house rule: a higher cap",
        f"""
        {ROLLED}
        Akane: //+4 Flame Birthright +3 Pyromancer, so 19
        """,
        under=BOTH,
        options={"ability_cap": 7},
    ),
]

test_ability_bonus_cap = table("ability-bonus-cap", CASES)
