from tests.adjudicator.rules.stock import DAIKI_AND_BOTAN, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

PUNCH_LANDS = """
    Daiki: *throws a punch at Botan* [basic attack]
    Botan: *dodges*
    Daiki: <str 15+11>
    Botan: <dex 6+8>
    Daiki: <1d6 4>
"""
BRAWLER = examples_with("""
characters:
  - name: Daiki
    level: 20
    mods: {str: 11, dex: 14}
    weapon_damage: 2
    abilities: [{name: Bruiser, damage: 3, traits: [basic-attack-bonus]}]
""")

CASES = [
    Case(
        "no bonus",
        f"""
        {PUNCH_LANDS}
        Daiki: //4 dmg
        """,
        opening=DAIKI_AND_BOTAN,
    ),
    Case(
        "an ability's bonus",
        f"""
        {PUNCH_LANDS}
        Daiki: //4 + 3 Bruiser = 7 dmg  <- violation
        """,
        opening=DAIKI_AND_BOTAN,
    ),
    Case(
        "the ability says so",
        f"""
        {PUNCH_LANDS}
        Daiki: //4 + 3 Bruiser = 7 dmg
        """,
        opening=DAIKI_AND_BOTAN,
        roster=BRAWLER,
    ),
    Case(
        "weapon damage",
        f"""
        {PUNCH_LANDS}
        Daiki: //4 + 2 weapon = 6 dmg
        """,
        opening=DAIKI_AND_BOTAN,
        roster=BRAWLER,
    ),
    Case(
        "the same bonus on a jutsu",
        """
        Daiki: *drops his heel on Botan* [Hammer Kick]
        Botan: *dodges*
        Daiki: <str 15+11>
        Botan: <dex 6+8>
        Daiki: <2d6 3+4>
        Daiki: //7 + 3 Bruiser = 10 dmg
        """,
        opening=DAIKI_AND_BOTAN,
    ),
    Case(
        "corrected in time",
        f"""
        {PUNCH_LANDS}
        Daiki: //4 + 3 Bruiser = 7 dmg  <- note
        Daiki: //my bad, not on a basic. 4 dmg  <- or
        """,
        opening=DAIKI_AND_BOTAN,
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        {PUNCH_LANDS}
        Daiki: //4 + 3 Bruiser = 7 dmg
        """,
        under=N,
        opening=DAIKI_AND_BOTAN,
    ),
]

test_basic_attack_bonus = table("basic-attack-bonus", CASES)
