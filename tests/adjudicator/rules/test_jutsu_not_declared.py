from tests.adjudicator.rules.stock import AKANE_ATTACKS, AKANE_HITS, BOTAN_MISSES, IT_MISSES, N
from tests.adjudicator.rules.table import Case, table

CASES = [
    Case(
        "named in its own message before the roll",
        f"""
        Akane: *weaves seals and thrusts a palm of wind at Botan*
        Akane: [Gale Palm]
        {IT_MISSES}
        """,
    ),
    Case(
        "named only after the roll",
        """
        Akane: *weaves seals and hurls a blast of wind at Botan*
        Botan: *dodges*
        Akane: <wis 19+10>  <- violation
        Akane: //that was Great Cyclone  <- or
        Botan: <dex 6+8>
        Akane: <3d6 3+4+5>
        """,
    ),
    Case(
        "named in the emote",
        f"""
        {AKANE_HITS}
        """,
    ),
    Case(
        "plainly a jutsu and never named",
        f"""
        Akane: *weaves hand seals, moulds her chakra and breathes a ball of fire at Botan*  <- or
        Botan: *dodges*
        Akane: <wis 5+10>  <- violation
        Botan: <dex 14+8>
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "a basic attack and a plain dodge need no name",
        """
        Akane: *throws a quick jab at Botan*
        Botan: *ducks*
        Akane: <dex 3+12>
        Botan: <dex 14+8>
        """,
    ),
    Case(
        "a defensive jutsu named after its roll",
        f"""
        {AKANE_ATTACKS}
        Botan: *weaves seals and raises a wall of earth to block*
        Akane: <wis 8+10>
        Botan: <wis 17+6>  <- violation
        Botan: //that was Pebble Dome  <- or
        """,
    ),
    Case(
        "repeating the name after the roll",
        f"""
        {AKANE_HITS}
        Akane: //that was Gale Palm, 4 cp
        """,
    ),
    Case(
        "the name may have been in a Tell",
        """
        Akane: *weaves seals and hurls a blast of wind at Botan*
        +10s Akane: [Tell] using Great Cyclone
        Botan: *dodges*
        Akane: <wis 5+10>  <- review
        Akane: //that was Great Cyclone  <- or
        Botan: <dex 14+8>
        """,
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        Akane: *weaves seals and hurls a blast of wind at Botan*
        {IT_MISSES}
        Akane: //that was Great Cyclone
        """,
        under=N,
    ),
]

test_jutsu_not_declared = table("jutsu-not-declared", CASES)
