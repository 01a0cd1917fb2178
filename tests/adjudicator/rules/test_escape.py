from tests.adjudicator.rules.stock import AKANE_MISSES, BOTAN_MISSES
from tests.adjudicator.rules.table import Case, table

SHE_RUNS = """
    Akane: *turns and runs for the trees* [Escape]
    Botan: *throws a punch to stop her escaping* [basic attack]
"""

CASES = [
    Case(
        "she outrolls the stopper",
        f"""
        {SHE_RUNS}
        Akane: <dex 13+12>
        Botan: <str 14+10>
        Akane: *is gone among the trees* //escaped
        """,
    ),
    Case(
        "she leaves although stopped",
        f"""
        {SHE_RUNS}
        Akane: <dex 11+12>
        Botan: <str 14+10>
        Akane: *is gone among the trees* //escaped  <- violation
        """,
    ),
    Case(
        "a defense bonus tips it",
        f"""
        Akane: *the wind settles on her shoulders* [Free action: Feather Cloak]
        {SHE_RUNS}
        Akane: <dex 11+12>
        Akane: //+2 Feather Cloak, 25
        Botan: <str 14+10>
        Akane: *is gone among the trees* //escaped
        """,
    ),
    Case(
        "she leaves with no roll, and he objects",
        f"""
        {AKANE_MISSES}
        {BOTAN_MISSES}
        {SHE_RUNS}
        Botan: <str 14+10>
        Akane: *is gone among the trees* //I'm out, escaped  <- violation
        Botan: //you have to roll to escape
        """,
    ),
    Case(
        "nobody stops her",
        f"""
        {AKANE_MISSES}
        {BOTAN_MISSES}
        Akane: *turns and runs for the trees* [Escape]
        Botan: *lets her go*
        Akane: *is gone among the trees*
        """,
    ),
    Case(
        "she fails and stays",
        f"""
        {SHE_RUNS}
        Akane: <dex 11+12>
        Botan: <str 14+10>
        Botan: <1d6 4>
        Akane: //escape failed, 56 hp
        """,
    ),
    Case(
        "she acts again in a stacked turn after failing",
        f"""
        Akane: *bides her time* [Stack]
        {BOTAN_MISSES}
        {SHE_RUNS}
        Akane: <dex 11+12>
        Botan: <str 14+10>
        Botan: <1d6 4>
        Akane: *rounds on Botan with a palm of wind* [Gale Palm] //still my turn, using my stack  <- violation
        Botan: *dodges*
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
    ),
    Case(
        "a threat to run is no escape",
        f"""
        {AKANE_MISSES}
        Akane: "I could run from you any time I liked."
        {BOTAN_MISSES}
        """,
    ),
]

test_escape = table("escape", CASES)
