from tests.adjudicator.rules.stock import (
    AKANE_ATTACKS,
    AKANE_MISSES,
    BOTAN_MISSES,
    BOTH,
    CHIE_MISSES,
    TRIO,
    N,
)
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

CHIE_COVERS = f"""
    {AKANE_ATTACKS}
    Chie: *steps in front of Botan* [Foam Barrier] //defending for Botan
    Akane: <wis 5+10>
    Chie: <wis 14+9>
    {BOTAN_MISSES}
"""
BOTAN_COUNTERS = f"""
    {AKANE_ATTACKS}
    Botan: *meets her with a falling heel* [Counter: Hammer Kick]
    Akane: <wis 5+10>
    Botan: <str 14+10>
    Botan: <2d6 3+4>
"""
BOTAN_STOPS_HER = """
    Akane: *turns and runs for the trees* [Escape]
    Botan: *throws a punch to stop her escaping* [basic attack]
    Akane: <dex 3+12>
    Botan: <str 14+10>
    Botan: <1d6 4>
    Akane: //escape failed, I stay
"""
FREE_COVER = examples_with("""
jutsu: [{name: Foam Barrier, branch: ninjutsu, categories: [defensive], cp: 4, traits: [free-cover]}]
""")

CASES = [
    Case(
        "the defender of another sits out",
        f"""
        {CHIE_COVERS}
        {AKANE_MISSES}
        """,
        under=BOTH,
        opening=TRIO,
    ),
    Case(
        "the defender of another takes her turn",
        f"""
        {CHIE_COVERS}
        Chie: *throws a kunai at Akane* [basic attack]  <- violation
        Akane: *dodges*
        Chie: <dex 7+6>  <- or
        Akane: <dex 10+12>
        """,
        under=BOTH,
        opening=TRIO,
    ),
    Case(
        "only one turn is lost",
        f"""
        {CHIE_COVERS}
        {AKANE_MISSES}
        {BOTAN_MISSES}
        {CHIE_MISSES}
        """,
        under=BOTH,
        opening=TRIO,
    ),
    Case(
        "the jutsu waives it",
        f"""
        {CHIE_COVERS}
        {CHIE_MISSES}
        """,
        under=BOTH,
        opening=TRIO,
        roster=FREE_COVER,
    ),
    Case(
        "a counter is free in Elements",
        f"""
        {BOTAN_COUNTERS}
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "a counter costs a turn in NarutoVerse",
        f"""
        {BOTAN_COUNTERS}
        Botan: *throws a punch at Akane* [basic attack]  <- violation
        Akane: *dodges*
        Botan: <str 4+10>  <- or
        Akane: <dex 11+12>
        """,
        under=N,
    ),
    Case(
        "the counterer sits out",
        f"""
        {BOTAN_COUNTERS}
        {AKANE_MISSES}
        {BOTAN_MISSES}
        """,
        under=N,
    ),
    Case(
        "a stack pays for the counter",
        f"""
        {AKANE_MISSES}
        Botan: *bides his time* [Stack]
        {BOTAN_COUNTERS}
        Botan: //that used my stack
        {BOTAN_MISSES}
        """,
        under=N,
    ),
    Case(
        "the stopper of an escape sits out",
        f"""
        {BOTAN_STOPS_HER}
        {AKANE_MISSES}
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "the stopper of an escape takes his turn",
        f"""
        {BOTAN_STOPS_HER}
        Botan: *drops his heel on Akane* [Hammer Kick]  <- violation
        Akane: *dodges*
        Botan: <str 4+10>  <- or
        Akane: <dex 11+12>
        """,
    ),
    Case(
        "house rule: a counter costs a turn",
        f"""
        {BOTAN_COUNTERS}
        Botan: *throws a punch at Akane* [basic attack]  <- violation
        Akane: *dodges*
        Botan: <str 4+10>  <- or
        Akane: <dex 11+12>
        """,
        options={"counter_costs_turn": True},
    ),
    Case(
        "house rule: stopping an escape is free",
        f"""
        {BOTAN_STOPS_HER}
        {BOTAN_MISSES}
        """,
        options={"stopping_escape_costs_turn": False},
    ),
]

test_forfeited_turn = table("forfeited-turn", CASES)
