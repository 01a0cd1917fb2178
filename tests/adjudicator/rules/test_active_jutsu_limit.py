from tests.adjudicator.rules.stock import AKANE_PASSES, BOTAN_MISSES, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

AURA_IS_UP = f"""
    Akane: *wraps herself in flame* [Blazing Aura]
    {BOTAN_MISSES}
"""
SECOND_CLONE = examples_with("jutsu: [{name: Paper Legion, active: clone, rounds: 3, cp: 4}]")

CASES = [
    Case(
        "a buff and a clone",
        f"""
        {AURA_IS_UP}
        Akane: *a copy of her steps out of the smoke* [Straw Double]
        """,
    ),
    Case(
        "a second buff",
        f"""
        {AURA_IS_UP}
        Akane: *the wind settles on her shoulders* [Feather Cloak]  <- violation
        """,
    ),
    Case(
        "a second clone jutsu",
        f"""
        Akane: *a copy of her steps out of the smoke* [Straw Double]
        {BOTAN_MISSES}
        Akane: *more copies unfold from her sleeve* [Paper Legion]  <- violation
        """,
        roster=SECOND_CLONE,
    ),
    Case(
        "the first buff is dropped",
        f"""
        {AURA_IS_UP}
        Akane: //dropping Blazing Aura
        Akane: *the wind settles on her shoulders* [Feather Cloak]
        """,
    ),
    Case(
        "in the first buff's last round",
        f"""
        {AURA_IS_UP}
        {AKANE_PASSES}
        {BOTAN_MISSES}
        Akane: *the wind settles on her shoulders* [Feather Cloak]  <- violation
        """,
    ),
    Case(
        "after the first buff ran out",
        f"""
        {AURA_IS_UP}
        {AKANE_PASSES}
        {BOTAN_MISSES}
        {AKANE_PASSES}
        {BOTAN_MISSES}
        Akane: *the wind settles on her shoulders* [Feather Cloak]
        """,
    ),
    Case(
        "an active ability is exempt",
        f"""
        {AURA_IS_UP}
        Akane: *her eyes sharpen* [Free action: Hawk Sight]
        """,
    ),
    Case(
        "house rule: two of a kind",
        f"""
        {AURA_IS_UP}
        Akane: *the wind settles on her shoulders* [Feather Cloak]
        """,
        options={"active_jutsu_per_kind": 2},
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        {AURA_IS_UP}
        Akane: *the wind settles on her shoulders* [Feather Cloak]
        """,
        under=N,
    ),
]

test_active_jutsu_limit = table("active-jutsu-limit", CASES)
