"""An attack that lists what defends against it. Any other defense falls under `wrong-stat`."""

from tests.adjudicator.rules.amending import amended
from tests.adjudicator.rules.stock import AKANE_ATTACKS, AKANE_MISSES, BOTH
from tests.adjudicator.rules.table import Case, table

DODGE_ONLY = amended("Gale Palm: {versus: [dodge]}")
BY_MIND = amended("Waking Nightmare: {versus: [int, wis]}")
NIGHTMARE = "Akane: *fills Botan's head with horrors* [Waking Nightmare]"

VERSUS = [
    Case("dodging what can only be dodged", AKANE_MISSES, BOTH, roster=DODGE_ONLY),
    Case(
        "blocking what can only be dodged",
        f"""
        {AKANE_ATTACKS}
        Botan: *blocks*
        Akane: <wis 5+10>
        Botan: <str 14+10>  <- violation
        """,
        BOTH,
        roster=DODGE_ONLY,
    ),
    Case(
        "a blocking jutsu against what can only be dodged",
        f"""
        {AKANE_ATTACKS}
        Botan: *blocks behind a shell of stones* [Pebble Dome]
        Akane: <wis 8+10>
        Botan: <wis 17+6>  <- violation
        """,
        roster=DODGE_ONLY,
    ),
    Case(
        "a listed stat",
        f"""
        {NIGHTMARE}
        Botan: *resists*
        Akane: <int 5+4>
        Botan: <wis 14+6>
        """,
        BOTH,
        roster=BY_MIND,
    ),
    Case(
        "a stat that is not listed",
        f"""
        {NIGHTMARE}
        Botan: *dodges*
        Akane: <int 5+4>
        Botan: <dex 14+8>  <- violation
        """,
        BOTH,
        roster=BY_MIND,
    ),
    Case(
        "a sheet with no abilities may lack one that allows it",
        f"""
        {NIGHTMARE}
        Botan: *dodges*
        Akane: <int 5+4>
        Botan: <dex 14+8>  <- review
        """,
        roster=amended("{Waking Nightmare: {versus: [int, wis]}, Botan: {complete: false}}"),
    ),
]

test_versus = table("wrong-stat", VERSUS)
