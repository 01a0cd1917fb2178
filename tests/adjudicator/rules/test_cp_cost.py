from tests.adjudicator.rules.amending import amended
from tests.adjudicator.rules.stock import AKANE_ATTACKS, AKANE_MISSES, BOTAN_MISSES, BOTH, IT_MISSES, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with


def akane_with(cp: int):
    return examples_with(f"characters: [{{name: Akane, cp: {cp}, mods: {{dex: 12, wis: 10}}}}]")


BOTAN_COUNTERS = f"""
    {AKANE_ATTACKS}
    Botan: *meets her with a falling heel* [Counter: Hammer Kick]
"""
AURA_WITH_UPKEEP = amended("Blazing Aura: {upkeep: 2}")
AURA_RUNS_TWO_TURNS = f"""
    Akane: *is wrapped in flame* [Blazing Aura, 5 CP]
    {BOTAN_MISSES}
    {AKANE_MISSES}
    {BOTAN_MISSES}
    {AKANE_MISSES}
"""

CASES = [
    Case(
        "five off",
        f"""
        Akane: *spins up a whirlwind at Botan* [Great Cyclone, 3 CP]
        {IT_MISSES}
        """,
    ),
    Case(
        "six off",
        f"""
        Akane: *spins up a whirlwind at Botan* [Great Cyclone, 2 CP]  <- violation
        {IT_MISSES}
        """,
    ),
    Case(
        "unread text about damage is no reason to doubt the cost",
        f"""
        Akane: *spins up a whirlwind at Botan* [Great Cyclone, 2 CP]  <- violation
        {IT_MISSES}
        """,
        roster=amended("Great Cyclone: {unread: [2 DR Pierce]}"),
    ),
    Case(
        "unread text about the cost",
        f"""
        Akane: *spins up a whirlwind at Botan* [Great Cyclone, 2 CP]  <- review
        {IT_MISSES}
        """,
        roster=amended("Great Cyclone: {unread: [2 DR Pierce, Half cost in a storm]}"),
    ),
    Case(
        "four off in NarutoVerse",
        f"""
        Akane: *spins up a whirlwind at Botan* [Great Cyclone, 4 CP]
        {IT_MISSES}
        """,
        under=N,
    ),
    Case(
        "five off in NarutoVerse",
        f"""
        Akane: *spins up a whirlwind at Botan* [Great Cyclone, 3 CP]  <- violation
        {IT_MISSES}
        """,
        under=N,
    ),
    Case(
        "down to 1 CP",
        f"""
        Akane: *thrusts a palm of wind at Botan* [Gale Palm, 1 CP]
        {IT_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "down to nothing",
        f"""
        Akane: *thrusts a palm of wind at Botan* [Gale Palm, 0 CP]  <- violation
        {IT_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "the loser of a counter pays",
        f"""
        {BOTAN_COUNTERS}
        Akane: <wis 15+10>
        Botan: <str 4+10>
        Akane: <2d6 3+4>
        Botan: //63 hp, 36 cp
        """,
        under=BOTH,
    ),
    Case(
        "a failed counter is not paid for",
        f"""
        {BOTAN_COUNTERS}
        Akane: <wis 15+10>
        Botan: <str 4+10>
        Akane: <2d6 3+4>
        Botan: //my counter lost so I don't pay the cp  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "a countered attack is not paid for",
        f"""
        {BOTAN_COUNTERS}
        Akane: <wis 5+10>
        Botan: <str 14+10>
        Botan: <2d6 3+4>
        Akane: //it never went off so no cp spent, still 60 cp  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "the last of her CP",
        f"""
        Akane: *thrusts a palm of wind at Botan* [Gale Palm, 4 CP]
        {IT_MISSES}
        """,
        roster=akane_with(cp=4),
    ),
    Case(
        "one CP short",
        """
        Akane: *thrusts a palm of wind at Botan* [Gale Palm, 4 CP]  <- violation
        Botan: *dodges*
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
        under=BOTH,
        roster=akane_with(cp=3),
    ),
    Case(
        "corrected in time",
        f"""
        Akane: *spins up a whirlwind at Botan* [Great Cyclone, 2 CP]  <- note
        Akane: //sorry, that costs 3 cp  <- or
        {IT_MISSES}
        """,
    ),
    Case(
        "the listed cost is unknown",
        f"""
        Akane: *spins up a whirlwind at Botan* [Great Cyclone, 2 CP]
        {IT_MISSES}
        """,
        under=BOTH,
        roster=None,
        unchecked=True,
    ),
    Case(
        "upkeep is paid",
        f"""
        {AURA_RUNS_TWO_TURNS}
        Akane: //43 cp
        """,
        roster=AURA_WITH_UPKEEP,
    ),
    Case(
        "upkeep is left out of the count",
        f"""
        {AURA_RUNS_TWO_TURNS}
        Akane: //47 cp  <- violation
        """,
        roster=AURA_WITH_UPKEEP,
    ),
    Case(
        "house rule: a deeper discount",
        f"""
        Akane: *spins up a whirlwind at Botan* [Great Cyclone, 2 CP]
        {IT_MISSES}
        """,
        under=BOTH,
        options={"max_cp_discount": 6},
    ),
    Case(
        "house rule: a higher least cost",
        f"""
        Akane: *thrusts a palm of wind at Botan* [Gale Palm, 1 CP]  <- violation
        {IT_MISSES}
        """,
        options={"min_cp_cost": 2},
    ),
]

test_cp_cost = table("cp-cost", CASES)
