from tests.adjudicator.rules.amending import amended
from tests.adjudicator.rules.stock import AKANE_ATTACKS, AKANE_MISSES, BOTAN_MISSES, BOTH, IT_MISSES
from tests.adjudicator.rules.table import Case, table

KNOWN = amended("""
    Akane: {knows: [Gale Palm, Firebolt]}
    Botan: {knows: [Hammer Kick]}
    Flame Arrow: {aliases: [Firebolt]}
""")
CYCLONE = "Akane: *spins up a whirlwind at Botan* [Great Cyclone]"

CASES = [
    Case("a jutsu on the sheet", AKANE_MISSES, BOTH, roster=KNOWN),
    Case(
        "a jutsu that is not on the sheet",
        f"""
        {CYCLONE}  <- violation
        {IT_MISSES}
        """,
        BOTH,
        roster=KNOWN,
    ),
    Case(
        "a defense that is not on the sheet",
        f"""
        {AKANE_ATTACKS}
        Botan: *blocks behind a shell of stones* [Pebble Dome]  <- violation
        Akane: <wis 8+10>
        Botan: <wis 17+6>
        """,
        BOTH,
        roster=KNOWN,
    ),
    Case(
        "using it twice is one finding",
        f"""
        {CYCLONE}  <- violation
        {IT_MISSES}
        {BOTAN_MISSES}
        {CYCLONE}
        {IT_MISSES}
        """,
        roster=KNOWN,
    ),
    Case("the sheet lists no jutsu", f"{CYCLONE}\n{IT_MISSES}", BOTH),
    Case(
        "the sheet lists it by an alias",
        f"""
        Akane: *looses a dart of fire at Botan* [Flame Arrow]
        {IT_MISSES}
        """,
        roster=KNOWN,
    ),
    Case("a basic attack needs no learning", f"{AKANE_MISSES}\n{BOTAN_MISSES}", roster=KNOWN),
    Case(
        "a jutsu that the roster lacks",
        f"""
        Akane: *hurls a ring of air at Botan* [Whistling Hoop]
        {IT_MISSES}
        """,
        roster=KNOWN,
    ),
    Case(
        "only speaking of a jutsu",
        f"""
        {AKANE_MISSES}
        Akane: //I wish I knew Great Cyclone
        {BOTAN_MISSES}
        """,
        roster=KNOWN,
    ),
    Case(
        "a name on the sheet may be another for it",
        f"""
        {CYCLONE}  <- review
        {IT_MISSES}
        """,
        BOTH,
        roster=amended("Akane: {knows: [Gale Palm, Twister]}"),
    ),
    Case(
        "the sheet is out of date",
        f"""
        {CYCLONE}  <- review
        Botan: *dodges*
        Akane: <wis 5+11>  <- review roll-math
        Botan: <dex 14+8>
        """,
        roster=KNOWN,
    ),
    Case(
        "an element that the sheet lacks is the one finding",
        f"""
        {AKANE_ATTACKS}
        Botan: *blocks behind a wall of foam* [Foam Barrier]  <- violation jutsu-misused
        Akane: <wis 8+10>
        Botan: <wis 17+6>
        """,
        roster=KNOWN,
    ),
]

test_jutsu_not_known = table("jutsu-not-known", CASES)
