from tests.adjudicator.rules.stock import BOTAN_MISSES, IT_LANDS, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

# Stinging Dust has 2 of its 3 rounds left when Bitter Smog, 2 damage for 2 rounds, lands.
BOTH_LAND = f"""
    Akane: *blows grit over Botan* [Stinging Dust]
    {IT_LANDS}
    Akane: //3 dmg for 3 rounds
    {BOTAN_MISSES}
    Akane: *rolls a bank of fumes over Botan* [Bitter Smog]
    {IT_LANDS}
"""
STACKS = examples_with("""
jutsu: [{name: Bitter Smog, branch: ninjutsu, cp: 3, dot: {damage: 2, rounds: 2}, traits: [dot-stacks]}]
""")
DRAINS_CP = examples_with("""
jutsu: [{name: Bitter Smog, branch: ninjutsu, cp: 3, dot: {damage: 2, rounds: 2, pool: cp}}]
""")

CASES = [
    Case(
        "the higher damage for the summed rounds",
        f"""
        {BOTH_LAND}
        Akane: //the DoT is now 3 dmg for 4 rounds
        """,
    ),
    Case(
        "the damage is added",
        f"""
        {BOTH_LAND}
        Akane: //the DoT is now 5 dmg for 4 rounds  <- violation
        """,
    ),
    Case(
        "a tick that grows by addition, with no roster",
        f"""
        Akane: *blows grit over Botan* [Stinging Dust]
        {IT_LANDS}
        Akane: <1d4 2>
        Akane: //and it burns for 3 a round
        {BOTAN_MISSES}
        Akane: *rolls a bank of fumes over Botan* [Bitter Smog]
        {IT_LANDS}
        Akane: <1d4 1>
        Akane: //both burn now, 3 and 2, so it ticks for 5 a round  <- review
        """,
        roster=None,
    ),
    Case(
        "one round too many",
        f"""
        {BOTH_LAND}
        Akane: //the DoT is now 3 dmg for 5 rounds  <- violation
        """,
    ),
    Case(
        "the jutsu stacks",
        f"""
        {BOTH_LAND}
        Akane: //they stack, so the DoT is now 5 dmg for 2 rounds
        """,
        roster=STACKS,
    ),
    Case(
        "different pools",
        f"""
        {BOTH_LAND}
        Akane: //2 cp dmg for 2 rounds
        Akane: //Stinging Dust ticks for 3
        """,
        roster=DRAINS_CP,
    ),
    Case(
        "corrected in time",
        f"""
        {BOTH_LAND}
        Akane: //the DoT is now 5 dmg for 4 rounds  <- note
        Akane: //sorry, only the higher counts. 3 dmg for 4 rounds  <- or
        """,
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        {BOTH_LAND}
        Akane: //the DoT is now 5 dmg for 2 rounds
        """,
        under=N,
    ),
]

test_dot_stacking = table("dot-stacking", CASES)
