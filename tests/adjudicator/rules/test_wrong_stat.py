from tests.adjudicator.rules.stock import (
    AKANE_ATTACKS,
    AKANE_DODGES,
    AKANE_MISSES,
    AKANE_PASSES,
    BOTAN_IS_CAGED,
    BOTH,
)
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

NIMBLE_SEALS = examples_with("""
characters: [{name: Akane, mods: {dex: 12, wis: 10}, abilities: [{name: Nimble Seals, stat: dex}]}]
""")
SEAL = examples_with("jutsu: [{name: Ink Brand, branch: fuinjutsu, categories: [offensive], cp: 4}]")

# WIS is her best stat, so rolling it in place of another is a gain.
SAGE = examples_with(
    "characters: [{name: Akane, mods: {str: 6, dex: 12, con: 8, int: 4, wis: 14}, complete: true}]"
)
ACROBAT = examples_with("characters: [{name: Botan, mods: {str: 7, dex: 8, con: 7, wis: 6}, complete: true}]")
OX = examples_with("characters: [{name: Botan, mods: {str: 7, dex: 8, con: 10, wis: 6}, complete: true}]")

CASES = [
    Case(
        "ninjutsu with WIS",
        f"""
        {AKANE_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "ninjutsu with DEX",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <dex 5+12>  <- violation
        Botan: <dex 14+8>
        """,
        under=BOTH,
    ),
    Case(
        "an ability allows DEX",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <dex 5+12>
        Botan: <dex 14+8>
        """,
        under=BOTH,
        roster=NIMBLE_SEALS,
    ),
    Case(
        "taijutsu with DEX or STR",
        f"""
        Akane: *drops her heel on Botan* [Hammer Kick]
        Botan: *blocks*
        Akane: <dex 5+12>
        Botan: <con 14+10>
        Botan: *drops his heel on Akane* [Hammer Kick]
        {AKANE_DODGES}
        """,
        under=BOTH,
    ),
    Case(
        "taijutsu with WIS",
        """
        Akane: *drops her heel on Botan* [Hammer Kick]
        Botan: *blocks*
        Akane: <wis 5+14>  <- violation
        Botan: <str 14+10>
        """,
        under=BOTH,
        roster=SAGE,
    ),
    Case(
        "a worse stat only hurts its roller",
        """
        Akane: *drops her heel on Botan* [Hammer Kick]
        Botan: *blocks*
        Akane: <wis 5+10>  <- note
        Botan: <str 14+10>
        """,
        under=BOTH,
    ),
    Case(
        "genjutsu with WIS",
        """
        Akane: *fills Botan's head with horrors* [Waking Nightmare]
        Botan: *resists*
        Akane: <wis 5+10>  <- violation
        Botan: <con 14+10>
        """,
        under=BOTH,
    ),
    Case(
        "fuinjutsu with DEX",
        """
        Akane: *slaps a seal at Botan's chest* [Ink Brand]
        Botan: *dodges*
        Akane: <dex 5+12>
        Botan: <dex 14+8>
        """,
        under=BOTH,
        roster=SEAL,
    ),
    Case(
        "a plain dodge with WIS",
        f"""
        {AKANE_PASSES}
        Botan: *throws a punch at Akane* [basic attack]
        Akane: *dodges*
        Botan: <str 4+10>
        Akane: <wis 11+14>  <- violation
        """,
        under=BOTH,
        roster=SAGE,
    ),
    Case(
        "any stat against genjutsu",
        """
        Akane: *fills Botan's head with horrors* [Waking Nightmare]
        Botan: *resists*
        Akane: <int 5+4>
        Botan: <wis 14+6>
        """,
        under=BOTH,
    ),
    Case(
        "house rule: the usual stats against genjutsu",
        f"""
        {AKANE_PASSES}
        Botan: *fills Akane's head with horrors* [Waking Nightmare]
        Akane: *dodges*
        Botan: <int 5+3>
        Akane: <wis 14+14>  <- violation
        """,
        options={"any_stat_against_genjutsu": False},
        roster=SAGE,
    ),
    Case(
        "a defensive ninjutsu with CON",
        f"""
        {AKANE_ATTACKS}
        Botan: *blocks behind a shell of stones* [Pebble Dome]
        Akane: <wis 5+10>
        Botan: <con 14+10>  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "a defensive jutsu that names its stat",
        f"""
        {AKANE_ATTACKS}
        Botan: *leaves a log in his place* [Log Swap]
        Akane: <wis 5+10>
        Botan: <dex 14+8>
        """,
        under=BOTH,
    ),
    Case(
        "a stun check with a stat that the stun does not name",
        f"""
        {BOTAN_IS_CAGED}
        Botan: *strains to break free*
        Botan: <dex 15+8>  <- violation
        Botan: //passed, I'm free
        """,
        under=BOTH,
        roster=ACROBAT,
    ),
    Case(
        "rolled again with the right stat",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <dex 5+12>  <- note
        Akane: //oops, wrong stat. rolling wis  <- or
        Akane: <wis 6+10>  <- or
        Botan: <dex 14+8>
        """,
        under=BOTH,
    ),
    Case(
        "the branch is unknown",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <dex 5+12>
        Botan: <dex 14+8>
        """,
        under=BOTH,
        roster=None,
        unchecked=True,
    ),
    Case(
        "house rule: no blocking with CON",
        f"""
        {AKANE_ATTACKS}
        Botan: *blocks*
        Akane: <wis 5+10>
        Botan: <con 14+10>  <- violation
        """,
        options={"defense_stats": ("str", "dex")},
        roster=OX,
    ),
    Case(
        "house rule: ninjutsu with DEX",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <dex 5+12>
        Botan: <dex 14+8>
        """,
        options={"branch_stats": {"ninjutsu": ("wis", "dex")}},
    ),
]

test_wrong_stat = table("wrong-stat", CASES)
