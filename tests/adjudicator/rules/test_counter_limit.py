from tests.adjudicator.rules.stock import AKANE_MISSES, BOTAN_MISSES, CHIE_MISSES, TRIO, N
from tests.adjudicator.rules.table import Case, table

AKANE_COUNTERS_BOTAN = f"""
    {AKANE_MISSES}
    Botan: *throws a punch at Akane* [basic attack]
    Akane: *answers with a palm of wind* [Counter: Gale Palm]
    Botan: <str 4+10>
    Akane: <wis 15+10>
    Akane: <2d6 3+4>
"""
SHE_WINS_AGAIN = """
    Chie: <dex 7+6>
    Akane: <wis 12+10>
    Akane: <2d6 2+3>
"""

CASES = [
    Case(
        "one counter and one dodge",
        f"""
        {AKANE_COUNTERS_BOTAN}
        {CHIE_MISSES}
        """,
        under=N,
        opening=TRIO,
    ),
    Case(
        "two in one round",
        f"""
        {AKANE_COUNTERS_BOTAN}
        Chie: *throws a kunai at Akane* [basic attack]
        Akane: *answers that too* [Counter: Gale Palm]  <- violation
        {SHE_WINS_AGAIN}
        """,
        under=N,
        opening=TRIO,
    ),
    Case(
        "one in each round",
        f"""
        {AKANE_COUNTERS_BOTAN}
        {CHIE_MISSES}
        Akane: //my turn is forfeit for the counter
        {BOTAN_MISSES}
        Chie: *throws a kunai at Akane* [basic attack]
        Akane: *answers that too* [Counter: Gale Palm]
        {SHE_WINS_AGAIN}
        """,
        under=N,
        opening=TRIO,
    ),
    Case(
        "house rule: two a round",
        f"""
        {AKANE_COUNTERS_BOTAN}
        Chie: *throws a kunai at Akane* [basic attack]
        Akane: *answers that too* [Counter: Gale Palm]
        {SHE_WINS_AGAIN}
        """,
        under=N,
        opening=TRIO,
        options={"counters_per_round": 2},
    ),
    Case(
        "Elements has no such rule",
        f"""
        {AKANE_COUNTERS_BOTAN}
        Chie: *throws a kunai at Akane* [basic attack]
        Akane: *answers that too* [Counter: Gale Palm]
        {SHE_WINS_AGAIN}
        """,
        opening=TRIO,
    ),
]

test_counter_limit = table("counter-limit", CASES)
