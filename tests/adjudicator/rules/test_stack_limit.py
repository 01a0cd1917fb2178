from tests.adjudicator.rules.stock import AKANE_MISSES, AKANE_PASSES, BOTAN_MISSES, BOTH, IT_MISSES
from tests.adjudicator.rules.table import Case, table

AKANE_STACKS = f"""
    Akane: *bides her time* [Stack]
    {BOTAN_MISSES}
"""
AKANE_SPENDS_IT = f"""
    {AKANE_MISSES}
    Akane: *spins up a whirlwind at Botan* [Great Cyclone] //using my stack
    {IT_MISSES}
"""

CASES = [
    Case(
        "one stack, two actions",
        f"""
        {AKANE_STACKS}
        {AKANE_SPENDS_IT}
        """,
        under=BOTH,
    ),
    Case(
        "stacking on a stack",
        f"""
        {AKANE_STACKS}
        Akane: *waits a little longer* [Stack]  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "three actions",
        f"""
        {AKANE_STACKS}
        {AKANE_SPENDS_IT}
        Akane: *looses a dart of fire at Botan* [Flame Arrow]  <- violation
        Botan: //that's three actions
        Botan: *dodges*
        Akane: <wis 6+10>  <- or
        Botan: <dex 13+8>
        """,
        under=BOTH,
    ),
    Case(
        "stacking again after spending it",
        f"""
        {AKANE_STACKS}
        {AKANE_SPENDS_IT}
        {BOTAN_MISSES}
        {AKANE_STACKS}
        """,
        under=BOTH,
    ),
    Case(
        "a stack held over a round",
        f"""
        {AKANE_STACKS}
        {AKANE_MISSES}
        {BOTAN_MISSES}
        {AKANE_SPENDS_IT}
        """,
        under=BOTH,
    ),
    Case(
        "a plain skip while holding a stack",
        f"""
        {AKANE_STACKS}
        {AKANE_PASSES}
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "each holds a stack",
        f"""
        Akane: *bides her time* [Stack]
        Botan: *does the same* [Stack]
        {AKANE_SPENDS_IT}
        """,
        under=BOTH,
    ),
    Case(
        "house rule: three actions",
        f"""
        {AKANE_STACKS}
        {AKANE_SPENDS_IT}
        Akane: *looses a dart of fire at Botan* [Flame Arrow]
        {IT_MISSES}
        """,
        under=BOTH,
        options={"actions_per_stacked_turn": 3},
    ),
    Case(
        "house rule: once a fight",
        f"""
        {AKANE_STACKS}
        {AKANE_SPENDS_IT}
        {BOTAN_MISSES}
        Akane: *waits again* [Stack]  <- violation
        """,
        under=BOTH,
        options={"stack_once_per_fight": True},
    ),
]

test_stack_limit = table("stack-limit", CASES)
