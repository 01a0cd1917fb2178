from tests.adjudicator.rules.stock import (
    AKANE_ATTACKS,
    AKANE_HITS,
    BOTAN_MISSES,
    BOTH,
    IT_LANDS,
    IT_MISSES,
    MID_FIGHT,
)
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

ARMOURED = examples_with("characters: [{name: Botan, hp: 70, dr: 2, mods: {str: 10, dex: 8}}]")
SALVE = examples_with("jutsu: [{name: Warm Salve, categories: [supplemental], cp: 4, heal: 1d6}]")

CASES = [
    Case(
        "the right HP and CP",
        f"""
        {AKANE_HITS}
        Botan: //63 hp
        Akane: //56 cp
        """,
        under=BOTH,
    ),
    Case(
        "one HP too many",
        f"""
        {AKANE_HITS}
        Botan: //64 hp  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "one CP too many",
        f"""
        Akane: *thrusts a palm of wind at Botan* [Gale Palm, 4 CP]
        {IT_MISSES}
        Akane: //57 cp left  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "too few",
        f"""
        {AKANE_HITS}
        Botan: //60 hp  <- note?
        """,
        under=BOTH,
    ),
    Case(
        "one slip is one finding",
        f"""
        {AKANE_HITS}
        Botan: //68/70 hp  <- violation
        {BOTAN_MISSES}
        {AKANE_HITS}
        Botan: //61/70 hp
        """,
        under=BOTH,
    ),
    Case(
        "corrected in time",
        f"""
        {AKANE_HITS}
        Botan: //64 hp  <- note
        Botan: //sorry, 63 hp  <- or
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "damage reduction",
        f"""
        {AKANE_HITS}
        Botan: //65 hp
        """,
        under=BOTH,
        roster=ARMOURED,
    ),
    Case(
        "one more than damage reduction gives",
        f"""
        {AKANE_HITS}
        Botan: //66 hp  <- violation
        """,
        under=BOTH,
        roster=ARMOURED,
    ),
    Case(
        "damage reduction from a jutsu",
        f"""
        {AKANE_HITS}
        Botan: *rubs ointment into the bruise* [Warm Salve]
        Botan: //66 hp  <- review
        """,
        roster=examples_with(
            "characters: [{name: Botan, hp: 70, complete: true, mods: {str: 10, dex: 8}}]\n"
            "jutsu: [{name: Warm Salve, categories: [supplemental], cp: 4, dr: 3}]"
        ),
    ),
    Case(
        "healing",
        f"""
        {AKANE_HITS}
        Botan: *rubs ointment into the bruise* [Warm Salve]
        Botan: <1d6 5>
        Botan: //68 hp
        """,
        under=BOTH,
        roster=SALVE,
    ),
    Case(
        "the damage was never shown",
        f"""
        {AKANE_HITS}
        {BOTAN_MISSES}
        {AKANE_ATTACKS}
        {IT_LANDS}
        Botan: //61 hp
        """,
        under=BOTH,
    ),
    Case(
        "with no sheet the first value is adopted",
        f"""
        {AKANE_HITS}
        Botan: //90 hp
        {BOTAN_MISSES}
        {AKANE_HITS}
        Botan: //83 hp
        """,
        under=BOTH,
        roster=None,
    ),
    Case(
        "with no sheet HP cannot rise on a hit",
        f"""
        {AKANE_HITS}
        Botan: //63 hp
        {BOTAN_MISSES}
        {AKANE_HITS}
        Botan: //66 hp  <- violation
        """,
        under=BOTH,
        roster=None,
    ),
    Case(
        "the log starts mid-fight",
        f"""
        {AKANE_HITS}
        Botan: //34 hp
        """,
        under=BOTH,
        opening=MID_FIGHT,
    ),
]

test_bookkeeping = table("bookkeeping", CASES)
