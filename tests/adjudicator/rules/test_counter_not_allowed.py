from tests.adjudicator.rules.stock import AKANE_ATTACKS, BOTH, IT_MISSES, TRIO, N
from tests.adjudicator.rules.table import Case, table

SPLITTER = "Akane: *cuts the air in two at Botan* [Sky Splitter]"

CASES = [
    Case(
        "it is dodged",
        f"""
        {SPLITTER}
        {IT_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "it is countered",
        f"""
        {SPLITTER}
        Botan: *meets her with a falling heel* [Counter: Hammer Kick]  <- violation
        Akane: <wis 5+10>
        Botan: <str 14+10>
        Botan: <2d6 3+4>
        """,
        under=BOTH,
    ),
    Case(
        "the counter loses",
        f"""
        {SPLITTER}
        Botan: *meets her with a falling heel* [Counter: Hammer Kick]  <- violation
        Akane: <wis 15+10>
        Botan: <str 4+10>
        Akane: <2d8 3+4>
        """,
        under=BOTH,
    ),
    Case(
        "an ordinary attack is countered",
        f"""
        {AKANE_ATTACKS}
        Botan: *meets her with a falling heel* [Counter: Hammer Kick]
        Akane: <wis 5+10>
        Botan: <str 14+10>
        Botan: <2d6 3+4>
        """,
        under=BOTH,
    ),
    Case(
        "asking is not countering",
        f"""
        {SPLITTER}
        Botan: //can I counter that?
        Akane: //no, it can't be countered
        {IT_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "withdrawn in time",
        f"""
        {SPLITTER}
        Botan: *meets her with a falling heel* [Counter: Hammer Kick]  <- note
        Akane: //it can't be countered
        Botan: //oops, scratch that  <- or
        {IT_MISSES}
        """,
        under=N,
    ),
    Case(
        "for another target",
        f"""
        {AKANE_ATTACKS}
        Chie: *throws horrors at Akane* [Counter: Waking Nightmare] //countering for Botan  <- violation
        Akane: <wis 5+10>
        Chie: <int 14+12>
        Chie: <2d6 3+4>
        """,
        under=N,
        opening=TRIO,
    ),
    Case(
        "house rule: for another target",
        f"""
        {AKANE_ATTACKS}
        Chie: *throws horrors into Akane's path* [Counter: Waking Nightmare] //countering for Botan
        Akane: <wis 5+10>
        Chie: <int 14+12>
        Chie: <2d6 3+4>
        """,
        under=N,
        opening=TRIO,
        options={"counter_for_another": True},
    ),
]

test_counter_not_allowed = table("counter-not-allowed", CASES)
