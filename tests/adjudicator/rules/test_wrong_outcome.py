from tests.adjudicator.rules.stock import (
    AKANE_ATTACKS,
    AKANE_MISSES,
    BOTAN_IS_CAGED,
    BOTAN_MISSES,
    BOTH,
    IT_LANDS,
)
from tests.adjudicator.rules.table import Case, table

CASES = [
    Case(
        "a hit by one",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <wis 13+10>
        Botan: <dex 14+8>
        Akane: //23, hit
        Akane: <2d6 3+4>
        """,
        under=BOTH,
    ),
    Case(
        "a hit claimed one short",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <wis 11+10>
        Botan: <dex 14+8>
        Akane: //21, hit  <- violation
        Akane: <2d6 3+4>  <- or
        Botan: //63 hp
        """,
        under=BOTH,
    ),
    Case(
        "a dodge claimed one short",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <wis 13+10>
        Botan: <dex 14+8>
        Botan: //22, dodged  <- violation
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a bonus turns a miss into a hit",
        """
        Akane: *looses a dart of fire at Botan* [Flame Arrow]
        Botan: *dodges*
        Akane: <wis 9+10>
        Botan: <dex 14+8>
        Akane: //+4 so 23, hit
        Akane: <1d8 5>
        """,
        under=BOTH,
    ),
    Case(
        "a natural 20 that loses",
        """
        Akane: *fills Botan's head with horrors* [Waking Nightmare]
        Botan: *resists*
        Akane: <int 20+4>
        Botan: <con 16+10>
        Akane: //24 but a nat 20 always hits  <- violation
        Akane: <2d6 3+4>  <- or
        Botan: //63 hp
        """,
        under=BOTH,
    ),
    Case(
        "a check that equals the DC",
        f"""
        {BOTAN_IS_CAGED}
        Botan: *strains to break free*
        Botan: <str 10+10>
        Botan: //20, passed
        """,
        under=BOTH,
    ),
    Case(
        "a check one short of the DC",
        f"""
        {BOTAN_IS_CAGED}
        Botan: *strains to break free*
        Botan: <str 9+10>
        Botan: //19, passed, I'm free  <- violation
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a win given away",
        f"""
        {AKANE_ATTACKS}
        {IT_LANDS}
        Akane: //miss  <- note?
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "corrected in time",
        f"""
        {AKANE_MISSES}
        Akane: //15, hit  <- note
        Akane: //sorry, misread. miss  <- or
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a question is no claim",
        f"""
        {AKANE_MISSES}
        Akane: //does that hit?
        Botan: //no
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
]

test_wrong_outcome = table("wrong-outcome", CASES)
