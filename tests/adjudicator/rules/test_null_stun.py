from tests.adjudicator.rules.stock import BOTAN_IS_CAGED, BOTAN_MISSES, BOTAN_STAYS_STUNNED, IT_LANDS, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

BREEZE_LANDS = f"""
    Akane: *sends a sleepy wind over Botan* [Drowsy Breeze]
    {IT_LANDS}
"""
STATS_UNKNOWN = examples_with("""
jutsu: [{name: Drowsy Breeze, branch: ninjutsu, cp: 5, stun: {type: mental, rounds: 2, dc: 20}}]
""")

CASES = [
    Case(
        "two stats",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        """,
    ),
    Case(
        "one stat",
        f"""
        {BREEZE_LANDS}
        Akane: //hit, you're stunned for 2 rounds. DC 20, wis only  <- violation
        Botan: *fights to stay awake*
        Botan: <wis 4+6>  <- or
        Botan: //failed, still stunned  <- or
        """,
    ),
    Case(
        "the target carries on",
        f"""
        {BREEZE_LANDS}
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "the stats are unknown",
        f"""
        {BREEZE_LANDS}
        Akane: //hit, you're stunned for 2 rounds
        Botan: *fights to stay awake*
        Botan: <wis 4+6>
        """,
        roster=STATS_UNKNOWN,
        unchecked=True,
    ),
    Case(
        "house rule: one stat is enough",
        f"""
        {BREEZE_LANDS}
        Akane: //hit, you're stunned for 2 rounds. DC 20, wis only
        Botan: *fights to stay awake*
        Botan: <wis 4+6>
        """,
        options={"stun_resist_stats": 1},
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        {BREEZE_LANDS}
        Akane: //hit, you're stunned for 2 rounds. DC 20, wis only
        Botan: *fights to stay awake*
        Botan: <wis 4+6>
        """,
        under=N,
    ),
]

test_null_stun = table("null-stun", CASES)
