from tests.adjudicator.rules.stock import (
    AKANE_HITS,
    AKANE_MISSES,
    BOTAN_MISSES,
    BOTH,
    CHIE_MISSES,
    IT_MISSES,
    MID_FIGHT,
    TRIO,
    N,
)
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

FRAIL_BOTAN = examples_with("characters: [{name: Botan, hp: 7, mods: {str: 10, dex: 8}, complete: true}]")
HARDIER_BOTAN = examples_with("characters: [{name: Botan, hp: 8, mods: {str: 10, dex: 8}}]")
SPENT_AKANE = examples_with("characters: [{name: Akane, cp: 4, mods: {dex: 12, wis: 10}}]")

CASES = [
    Case(
        "turn about",
        f"""
        {AKANE_MISSES}
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a second action, unremarked: his turn may be missing from the log",
        f"""
        {AKANE_MISSES}
        Akane: *spins up a whirlwind at Botan* [Great Cyclone]  <- review
        Botan: *dodges*
        Akane: <wis 6+10>
        Botan: <dex 13+8>
        """,
        under=BOTH,
    ),
    Case(
        "a second action with no stack",
        f"""
        {AKANE_MISSES}
        Akane: *spins up a whirlwind at Botan* [Great Cyclone]  <- violation
        Botan: //wasn't it my turn?
        Botan: *dodges*
        Akane: <wis 6+10>  <- or
        Botan: <dex 13+8>
        """,
        under=BOTH,
    ),
    Case(
        "a second action with a stack",
        f"""
        Akane: *bides her time* [Stack]
        {BOTAN_MISSES}
        {AKANE_MISSES}
        Akane: *spins up a whirlwind at Botan* [Great Cyclone] //using my stack
        {IT_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a free action beside the action",
        f"""
        {AKANE_MISSES}
        Akane: *flicks a puff of air at Botan* [Free action: Quick Puff]
        {IT_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "three in order",
        f"""
        {AKANE_MISSES}
        {BOTAN_MISSES}
        {CHIE_MISSES}
        {AKANE_MISSES}
        """,
        under=BOTH,
        opening=TRIO,
    ),
    Case(
        "jumping the queue",
        f"""
        {AKANE_MISSES}
        {BOTAN_MISSES}
        {CHIE_MISSES}
        {AKANE_MISSES}
        {BOTAN_MISSES}
        Akane: *spins up a whirlwind at Botan* [Great Cyclone]  <- violation
        Chie: //wasn't it my turn?
        Botan: *dodges*
        Akane: <wis 6+10>  <- or
        Botan: <dex 13+8>
        """,
        under=BOTH,
        opening=TRIO,
    ),
    Case(
        "a late joiner goes last",
        f"""
        {AKANE_MISSES}
        {BOTAN_MISSES}
        Chie: //joining in on Botan's side, I'll go last
        {CHIE_MISSES}
        {AKANE_MISSES}
        {BOTAN_MISSES}
        {CHIE_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "acting at 0 HP",
        f"""
        {AKANE_HITS}
        Botan: *throws a punch at Akane* [basic attack]  <- violation
        Akane: *dodges*
        Botan: <str 4+10>  <- or
        Akane: <dex 11+12>
        """,
        under=BOTH,
        roster=FRAIL_BOTAN,
    ),
    Case(
        "acting at 1 HP",
        f"""
        {AKANE_HITS}
        {BOTAN_MISSES}
        """,
        under=BOTH,
        roster=HARDIER_BOTAN,
    ),
    Case(
        "acting at 0 CP in Elements",
        f"""
        {AKANE_MISSES}
        Akane: //0 cp left
        {BOTAN_MISSES}
        Akane: *throws a punch at Botan* [basic attack]
        Botan: *dodges*
        Akane: <dex 3+12>
        Botan: <dex 14+8>
        """,
        roster=SPENT_AKANE,
    ),
    Case(
        "acting at 0 CP in NarutoVerse",
        f"""
        {AKANE_MISSES}
        Akane: //0 cp left
        Botan: *waits* //I skip my turn, no stack
        Chie: *waits* //I skip my turn, no stack
        Akane: *throws a punch at Botan* [basic attack]  <- violation
        Botan: *dodges*
        Akane: <dex 3+12>  <- or
        Botan: <dex 14+8>
        """,
        under=N,
        roster=SPENT_AKANE,
        opening=TRIO,
    ),
    Case(
        "house rule: 0 CP is no knock-out",
        f"""
        {AKANE_MISSES}
        Akane: //0 cp left
        {BOTAN_MISSES}
        Akane: *throws a punch at Botan* [basic attack]
        Botan: *dodges*
        Akane: <dex 3+12>
        Botan: <dex 14+8>
        """,
        under=N,
        roster=SPENT_AKANE,
        options={"zero_cp_knocks_out": False},
    ),
    Case(
        "a clone acts right after its owner",
        f"""
        Akane: *a copy of her steps out of the smoke* [Straw Double]
        {BOTAN_MISSES}
        {AKANE_MISSES}
        Akane: *her clone throws a punch at Botan* [basic attack] //clone's turn
        Botan: *dodges*
        Akane: <dex 3+12>
        Botan: <dex 14+8>
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "withdrawn in time",
        f"""
        {AKANE_MISSES}
        Akane: *spins up a whirlwind at Botan* [Great Cyclone]  <- note
        Akane: //oops, not my turn. scratch that  <- or
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "the DM allows it",
        f"""
        {AKANE_MISSES}
        DM Kumo: //Akane, I'll allow you a second action
        Akane: *spins up a whirlwind at Botan* [Great Cyclone]  <- note
        Botan: *dodges*
        Akane: <wis 6+10>  <- or
        Botan: <dex 13+8>
        """,
        under=BOTH,
    ),
    Case(
        "the stack may predate the log",
        f"""
        {AKANE_MISSES}
        Akane: *spins up a whirlwind at Botan* [Great Cyclone]  <- review
        Botan: *dodges*
        Akane: <wis 6+10>  <- or
        Botan: <dex 13+8>
        """,
        under=BOTH,
        opening=MID_FIGHT,
    ),
    Case(
        "a taunt is no action",
        f"""
        {AKANE_MISSES}
        Akane: "Next time you get the Great Cyclone."
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a bystander's roll is no action",
        f"""
        {AKANE_MISSES}
        Passerby: <1d20 17>
        {BOTAN_MISSES}
        """,
        under=BOTH,
        stray_roll=True,
    ),
]

test_out_of_turn = table("out-of-turn", CASES)
