from tests.adjudicator.rules.stock import DAIKI_AND_BOTAN, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

BOTAN_PUNCHES = """
    Daiki: *waits* //I pass my turn, no stack
    Botan: *throws a punch at Daiki* [basic attack]
"""
SPIKES_BITE = f"""
    {BOTAN_PUNCHES}
    Daiki: *blocks behind a slab of stone thorns* [Spiked Shield]
    Botan: <str 4+10>
    Daiki: <wis 15+7>
    Daiki: <1d4 3>
"""
ALLOWS_BONUSES = examples_with("""
jutsu:
  - {name: Spiked Shield, branch: ninjutsu, categories: [defensive], cp: 5, damage: 1d4,
     traits: [defense-damage-bonus]}
""")

CASES = [
    Case(
        "the jutsu's own damage",
        f"""
        {SPIKES_BITE}
        Daiki: //blocked, you take 3 dmg
        """,
        opening=DAIKI_AND_BOTAN,
    ),
    Case(
        "an ability's bonus",
        f"""
        {SPIKES_BITE}
        Daiki: //blocked, you take 3 + 3 Bruiser = 6 dmg  <- violation
        """,
        opening=DAIKI_AND_BOTAN,
    ),
    Case(
        "the jutsu says so",
        f"""
        {SPIKES_BITE}
        Daiki: //blocked, you take 3 + 3 Bruiser = 6 dmg
        """,
        opening=DAIKI_AND_BOTAN,
        roster=ALLOWS_BONUSES,
    ),
    Case(
        "a counter is an attack",
        f"""
        {BOTAN_PUNCHES}
        Daiki: *meets him with a falling heel* [Counter: Hammer Kick]
        Botan: <str 4+10>
        Daiki: <str 15+11>
        Daiki: <2d6 3+4>
        Daiki: //7 + 3 Bruiser = 10 dmg
        """,
        opening=DAIKI_AND_BOTAN,
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        {SPIKES_BITE}
        Daiki: //blocked, you take 3 + 3 Bruiser = 6 dmg
        """,
        under=N,
        opening=DAIKI_AND_BOTAN,
    ),
]

test_defense_damage_bonus = table("defense-damage-bonus", CASES)
