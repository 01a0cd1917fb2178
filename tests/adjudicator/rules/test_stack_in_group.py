from tests.adjudicator.rules.stock import (
    AKANE_MISSES,
    AKANE_PASSES,
    BOTAN_MISSES,
    BOTH,
    CHIE_MISSES,
    MID_FIGHT,
    TRIO,
    N,
)
from tests.adjudicator.rules.table import Case, table

CASES = [
    Case(
        "everyone agrees",
        f"""
        Akane: //can I stack this turn?  <- or
        Botan: //sure
        Chie: //fine by me
        Akane: *bides her time* [Stack]  <- note
        {BOTAN_MISSES}
        """,
        opening=TRIO,
    ),
    Case(
        "nobody is asked",
        f"""
        Akane: *bides her time* [Stack]  <- violation
        {BOTAN_MISSES}
        {CHIE_MISSES}
        """,
        under=BOTH,
        opening=TRIO,
    ),
    Case(
        "one stays silent",
        f"""
        Akane: //can I stack this turn?
        Botan: //sure
        Akane: *bides her time* [Stack]  <- violation
        {BOTAN_MISSES}
        {CHIE_MISSES}
        """,
        opening=TRIO,
    ),
    Case(
        "the DM refuses",
        f"""
        Akane: //can I stack this turn?
        Botan: //sure
        Chie: //fine by me
        DM Kumo: //no, no stacking in a group fight
        Akane: *bides her time* [Stack]  <- violation
        {BOTAN_MISSES}
        {CHIE_MISSES}
        """,
        opening=TRIO,
    ),
    Case(
        "agreement does not help in NarutoVerse",
        f"""
        Akane: //can I stack this turn?
        Botan: //sure
        Chie: //fine by me
        Akane: *bides her time* [Stack]  <- violation
        {BOTAN_MISSES}
        {CHIE_MISSES}
        """,
        under=N,
        opening=TRIO,
    ),
    Case(
        "the agreement may be in a Tell",
        f"""
        Akane: //can I stack this turn?
        Botan: //sure
        +10s Chie: [Tell] fine by me
        Akane: *bides her time* [Stack]  <- review
        {BOTAN_MISSES}
        {CHIE_MISSES}
        """,
        opening=TRIO,
    ),
    Case(
        "the agreement may predate the log",
        f"""
        {AKANE_MISSES}
        {BOTAN_MISSES}
        {CHIE_MISSES}
        Akane: *bides her time* [Stack]  <- review
        {BOTAN_MISSES}
        """,
        opening=MID_FIGHT,
    ),
    Case(
        "a duel with an onlooker",
        f"""
        Chie: *watches from the fence* Go on, Botan!
        Akane: *bides her time* [Stack]
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a plain skip",
        f"""
        {AKANE_PASSES}
        {BOTAN_MISSES}
        {CHIE_MISSES}
        """,
        under=BOTH,
        opening=TRIO,
    ),
    Case(
        "house rule: agreement counts in NarutoVerse",
        f"""
        Akane: //can I stack this turn?  <- or
        Botan: //sure
        Chie: //fine by me
        Akane: *bides her time* [Stack]  <- note
        {BOTAN_MISSES}
        {CHIE_MISSES}
        """,
        under=N,
        opening=TRIO,
        options={"group_stack_by_agreement": True},
    ),
]

test_stack_in_group = table("stack-in-group", CASES)
