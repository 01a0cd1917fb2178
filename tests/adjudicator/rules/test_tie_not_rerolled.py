from tests.adjudicator.rules.stock import A_TIE, AKANE_ATTACKS, BOTAN_MISSES, BOTH, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

WINS_TIES = examples_with("""
characters: [{name: Akane, mods: {dex: 12, wis: 10}, abilities: [{name: Lucky Charm, traits: [wins-ties]}]}]
""")

CASES = [
    Case(
        "both reroll",
        f"""
        {A_TIE}
        Akane: //tie, reroll
        Akane: <1d20 15>
        Botan: <1d20 8>
        Akane: <2d6 3+4>
        """,
    ),
    Case(
        "the attacker takes the tie",
        f"""
        {A_TIE}
        Akane: //meets it beats it, that's a hit  <- violation
        Akane: <2d6 3+4>  <- or
        Botan: //63 hp
        """,
        under=BOTH,
    ),
    Case(
        "the defender takes the tie",
        f"""
        {A_TIE}
        Botan: //tie goes to the defender, dodged  <- violation
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "both reroll in NarutoVerse",
        f"""
        {A_TIE}
        Akane: //tie, reroll
        Akane: <wis 15+10>
        Botan: <dex 8+8>
        Akane: <2d6 3+4>
        """,
        under=N,
    ),
    Case(
        "a bonus makes the tie",
        """
        Akane: *looses a dart of fire at Botan* [Flame Arrow]
        Botan: *dodges*
        Akane: <wis 8+10>
        Botan: <dex 14+8>
        Akane: //+4 so 22, hit  <- violation
        Akane: <1d8 5>  <- or
        Botan: //65 hp
        """,
        under=BOTH,
    ),
    Case(
        "a bonus breaks the tie",
        """
        Akane: *looses a dart of fire at Botan* [Flame Arrow]
        Botan: *dodges*
        Akane: <wis 12+10>
        Botan: <dex 14+8>
        Akane: //+4 so 26, hit
        Akane: <1d8 5>
        """,
        under=BOTH,
    ),
    Case(
        "a tied counter",
        f"""
        {AKANE_ATTACKS}
        Botan: *meets her with a falling heel* [Counter: Hammer Kick]
        Akane: <wis 12+10>
        Botan: <str 12+10>
        Botan: //22 each, my counter hits  <- violation
        Botan: <2d6 3+4>  <- or
        Akane: //53 hp
        """,
        under=BOTH,
    ),
    Case(
        "the reroll ties too",
        f"""
        {A_TIE}
        Akane: <1d20 9>
        Botan: <1d20 9>
        Akane: <1d20 4>
        Botan: <1d20 16>
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "an ability wins ties",
        f"""
        {A_TIE}
        Akane: //I win ties, that's a hit
        Akane: <2d6 3+4>
        """,
        under=BOTH,
        roster=WINS_TIES,
    ),
    Case(
        "the log stops at the tie",
        f"""
        {A_TIE}
        """,
        under=BOTH,
    ),
]

test_tie_not_rerolled = table("tie-not-rerolled", CASES)
