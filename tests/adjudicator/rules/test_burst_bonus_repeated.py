from tests.adjudicator.rules.stock import AKANE_HITS, BOTAN_MISSES, DAIKI_AND_BOTAN, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

DUST_LANDS = """
    Daiki: *kicks a cloud of grit over Botan* [Stinging Dust]
    Botan: *dodges*
    Daiki: <wis 15+7>
    Botan: <dex 6+8>
    Daiki: //3 + 3 burst = 6 dmg now, lasts 3 rounds
    Botan: *wipes his eyes* //I skip my turn, no stack
    Daiki: *circles him* //I skip my turn, no stack
"""
MENDING = examples_with("jutsu: [{name: Warm Salve, categories: [supplemental], cp: 4, heal: 4, rounds: 3}]")

CASES = [
    Case(
        "the bonus only on landing",
        f"""
        {DUST_LANDS}
        Daiki: //Stinging Dust ticks for 3
        """,
        under=N,
        opening=DAIKI_AND_BOTAN,
    ),
    Case(
        "the bonus on a later tick",
        f"""
        {DUST_LANDS}
        Daiki: //Stinging Dust ticks, 3 + 3 burst = 6 dmg  <- violation
        """,
        under=N,
        opening=DAIKI_AND_BOTAN,
    ),
    Case(
        "the log alone proves it",
        f"""
        {DUST_LANDS}
        Daiki: //Stinging Dust ticks, 3 + 3 burst = 6 dmg  <- violation
        """,
        under=N,
        opening=DAIKI_AND_BOTAN,
        roster=None,
    ),
    Case(
        "corrected in time",
        f"""
        {DUST_LANDS}
        Daiki: //Stinging Dust ticks, 3 + 3 burst = 6 dmg  <- note
        Daiki: //sorry, no burst on a tick. 3 dmg  <- or
        """,
        under=N,
        opening=DAIKI_AND_BOTAN,
    ),
    Case(
        "a healing bonus on a later tick",
        f"""
        {AKANE_HITS}
        Botan: *rubs ointment into the bruise* [Warm Salve]
        Botan: //4 + 2 burst = 6 healed
        {AKANE_HITS}
        {BOTAN_MISSES}
        Botan: //Warm Salve ticks, 4 + 2 burst = 6 healed  <- violation
        """,
        under=N,
        roster=MENDING,
    ),
]

test_burst_bonus_repeated = table("burst-bonus-repeated", CASES)
