from tests.adjudicator.rules.stock import AKANE_MISSES, BOTAN_MISSES, BOTH, NO_OPENING, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

ALERT = examples_with("characters: [{name: Akane, initiative: 2, mods: {dex: 12, wis: 10}}]")

CASES = [
    Case(
        "the higher goes first",
        f"""
        {AKANE_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "the lower goes first, unremarked: her stack may be missing from the log",
        """
        Botan: *throws a punch at Akane* [basic attack]  <- review
        Akane: *dodges*
        Botan: <str 4+10>
        Akane: <dex 11+12>
        """,
        under=BOTH,
    ),
    Case(
        "the lower goes first",
        """
        Botan: *throws a punch at Akane* [basic attack]  <- violation
        Akane: //wasn't it my turn?
        Akane: *dodges*
        Botan: <str 4+10>  <- or
        Akane: <dex 11+12>
        """,
        under=BOTH,
    ),
    Case(
        "one more than the sheet gives",
        f"""
        Akane: //spar? init 13  <- violation
        Botan: //sure. init 8
        {AKANE_MISSES}
        """,
        opening=NO_OPENING,
    ),
    Case(
        "the sheet has a bonus",
        f"""
        Akane: //spar? init 12 + 2 = 14
        Botan: //sure. init 8
        {AKANE_MISSES}
        """,
        opening=NO_OPENING,
        roster=ALERT,
    ),
    Case(
        "one more than the sheet's bonus",
        f"""
        Akane: //spar? init 15  <- violation
        Botan: //sure. init 8
        {AKANE_MISSES}
        """,
        opening=NO_OPENING,
        roster=ALERT,
    ),
    Case(
        "with no sheet the stated numbers decide",
        """
        Botan: *throws a punch at Akane* [basic attack]  <- violation
        Akane: //wasn't it my turn?
        Akane: *dodges*
        Botan: <str 4+10>  <- or
        Akane: <dex 11+12>
        """,
        roster=None,
    ),
    Case(
        "a tie goes as played",
        f"""
        Akane: //spar? init 12
        Botan: //sure. init 12 here too
        {BOTAN_MISSES}
        {AKANE_MISSES}
        """,
        opening=NO_OPENING,
        roster=None,
    ),
    Case(
        "rolled in Elements, both going along",
        f"""
        Akane: //spar? let's roll for init  <- or
        Akane: <dex 3+12>  <- note
        Botan: <dex 17+8>  <- or
        {BOTAN_MISSES}
        {AKANE_MISSES}
        """,
        opening=NO_OPENING,
    ),
    Case(
        "the roll beats the better modifier",
        f"""
        Akane: //spar? roll init
        Akane: <dex 3+12>
        Botan: <dex 8+8>
        {BOTAN_MISSES}
        {AKANE_MISSES}
        """,
        under=N,
        opening=NO_OPENING,
    ),
    Case(
        "more than the roll gives",
        f"""
        Akane: //spar? roll init
        Akane: <dex 3+12>
        Botan: <dex 8+8>
        Akane: //init 17, me first  <- violation
        {AKANE_MISSES}
        """,
        under=N,
        opening=NO_OPENING,
    ),
    Case(
        "a slot bonus on the roll",
        f"""
        Akane: //spar? roll init
        Akane: <dex 3+12>
        Botan: <dex 8+8>
        Akane: //init 17 with my slot bonus, me first
        {AKANE_MISSES}
        """,
        under=N,
        opening=NO_OPENING,
        roster=ALERT,
    ),
    Case(
        "house rule: rolled in Elements",
        f"""
        Akane: //spar? roll init
        Akane: <dex 3+12>
        Botan: <dex 17+8>
        {BOTAN_MISSES}
        {AKANE_MISSES}
        """,
        opening=NO_OPENING,
        options={"initiative_rolled": True},
    ),
]

test_initiative = table("initiative", CASES)
