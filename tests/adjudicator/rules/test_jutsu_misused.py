from tests.adjudicator.rules.stock import AKANE_ATTACKS, AKANE_MISSES, BOTAN_MISSES, NO_OPENING
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

CASES = [
    Case(
        "a defensive jutsu defends",
        f"""
        {AKANE_ATTACKS}
        Botan: *blocks behind a shell of stones* [Pebble Dome]
        Akane: <wis 8+10>
        Botan: <wis 17+6>
        """,
    ),
    Case(
        "an offensive jutsu blocks",
        f"""
        {AKANE_ATTACKS}
        Botan: *blocks the gust with his heel* [Hammer Kick] //a block, not a counter  <- violation
        Akane: <wis 8+10>
        Botan: <str 17+10>  <- or
        """,
    ),
    Case(
        "a defensive jutsu attacks",
        f"""
        {AKANE_MISSES}
        Botan: *attacks, hurling a shell of stones at Akane* [Pebble Dome]  <- violation
        Akane: *dodges*
        Botan: <wis 4+6>  <- or
        Akane: <dex 11+12>
        """,
    ),
    Case(
        "any jutsu may counter",
        f"""
        {AKANE_ATTACKS}
        Botan: *rams a shell of stones into her* [Counter: Pebble Dome]
        Akane: <wis 15+10>
        Botan: <wis 7+6>
        Akane: <2d6 3+4>
        """,
    ),
    Case(
        "an element that the sheet lacks",
        f"""
        {AKANE_MISSES}
        Botan: *looses a dart of fire at Akane* [Flame Arrow]  <- violation
        Akane: *dodges*
        Botan: <wis 4+6>  <- or
        Akane: <dex 11+12>
        """,
    ),
    Case(
        "yin is not one of the five elements",
        """
        Akane: *fills Botan's head with horrors* [Waking Nightmare]
        Botan: *resists*
        Akane: <int 5+4>
        Botan: <wis 14+6>
        """,
    ),
    Case(
        "the sheet lists no types",
        """
        Eiko: //spar? init 12
        Botan: //sure. init 8, you first
        Eiko: *looses a dart of fire at Botan* [Flame Arrow]
        Botan: *dodges*
        Eiko: <wis 5+10>
        Botan: <dex 14+8>
        """,
        roster=examples_with("characters: [{name: Eiko, mods: {dex: 12, wis: 10}}]"),
        opening=NO_OPENING,
    ),
    Case(
        "no roster",
        f"""
        {AKANE_MISSES}
        {BOTAN_MISSES}
        """,
        roster=None,
        unchecked=True,
    ),
]

test_jutsu_misused = table("jutsu-misused", CASES)
