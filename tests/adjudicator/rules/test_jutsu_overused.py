from tests.adjudicator.rules.amending import amended
from tests.adjudicator.rules.stock import AKANE_MISSES, BOTAN_MISSES, BOTH, IT_MISSES
from tests.adjudicator.rules.table import Case, table

GASP = "Akane: *empties her lungs at Botan* [Last Gasp]"
A_ROUND_WITH_GASP = f"{GASP}\n{IT_MISSES}\n{BOTAN_MISSES}"
LUCKY = amended("Akane: {abilities: [{name: Lucky Break, attack: 2, uses: 1}]}")

CASES = [
    Case("once, and then another jutsu", f"{A_ROUND_WITH_GASP}\n{AKANE_MISSES}", BOTH),
    Case(
        "a second use after a miss",
        f"""
        {A_ROUND_WITH_GASP}
        {GASP}  <- violation
        {IT_MISSES}
        """,
        BOTH,
    ),
    Case(
        "two uses are allowed and a third is not",
        f"""
        {A_ROUND_WITH_GASP}
        {A_ROUND_WITH_GASP}
        {GASP}  <- violation
        {IT_MISSES}
        """,
        roster=amended("Last Gasp: {uses: 2}"),
    ),
    Case("a jutsu with no limit", f"{AKANE_MISSES}\n{BOTAN_MISSES}\n{AKANE_MISSES}", BOTH),
    Case(
        "each character has their own count",
        f"""
        {GASP}
        {IT_MISSES}
        Botan: *empties his lungs at Akane* [Last Gasp]
        Akane: *dodges*
        Botan: <wis 4+6>
        Akane: <dex 11+12>
        """,
        roster=amended("Botan: {types: [earth, wind]}"),
    ),
    Case(
        "the count starts again in the next fight",
        f"""
        {A_ROUND_WITH_GASP}
        Botan: *raises a hand* I yield.
        Akane: //gg
        +900s Akane: //rematch? init 12
        Botan: //sure. init 8, you first
        {A_ROUND_WITH_GASP}
        """,
    ),
    Case(
        "a limited defense",
        f"""
        {AKANE_MISSES}
        Botan: *throws a punch at Akane* [basic attack]
        Akane: *is a log* [Log Swap]
        Botan: <str 4+10>
        Akane: <dex 11+12>
        {AKANE_MISSES}
        Botan: *throws a punch at Akane* [basic attack]
        Akane: *is a log again* [Log Swap]  <- violation
        Botan: <str 5+10>
        Akane: <dex 12+12>
        """,
        BOTH,
        roster=amended("Log Swap: {uses: 1}"),
    ),
    Case(
        "a limited passive on one roll",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 2 Lucky Break = 17
        {BOTAN_MISSES}
        {AKANE_MISSES}
        """,
        roster=LUCKY,
    ),
    Case(
        "a limited passive on two rolls",
        f"""
        {AKANE_MISSES}
        Akane: //15 + 2 Lucky Break = 17
        {BOTAN_MISSES}
        {AKANE_MISSES}
        Akane: //15 + 2 Lucky Break = 17  <- violation
        """,
        roster=LUCKY,
    ),
    Case(
        "withdrawn in time",
        f"""
        {A_ROUND_WITH_GASP}
        {GASP}  <- note
        Akane: //oops, scratch that
        """,
    ),
    Case(
        "part of its effect was not understood",
        f"""
        {A_ROUND_WITH_GASP}
        {GASP}  <- review
        {IT_MISSES}
        """,
        BOTH,
        roster=amended("Last Gasp: {unread: [A miss gives the breath back]}"),
    ),
    Case("no roster", f"{A_ROUND_WITH_GASP}\n{GASP}\n{IT_MISSES}", roster=None, unchecked=True),
]

test_jutsu_overused = table("jutsu-overused", CASES)
