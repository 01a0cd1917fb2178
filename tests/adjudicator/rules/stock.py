"""Stock openings and uneventful turns for the characters of the examples' roster."""

E = ("elements",)
N = ("narutoverse",)
BOTH = E + N

# An opening shows that the log holds the whole fight. It is worded for each ruleset.
DUEL = {
    "elements": """
        Akane: //spar? init 12
        Botan: //sure. init 8, you first
    """,
    "narutoverse": """
        Akane: //spar? roll init
        Akane: <dex 13+12>
        Botan: <dex 9+8>
    """,
}
TRIO = {
    "elements": """
        Akane: //spar? me against Botan and Chie. init 12
        Botan: //sure. init 8
        Chie: //ok, init 6
    """,
    "narutoverse": """
        Akane: //spar? me against Botan and Chie. roll init
        Akane: <dex 13+12>
        Botan: <dex 9+8>
        Chie: <dex 5+6>
    """,
}
DAIKI_AND_BOTAN = {
    "elements": """
        Daiki: //spar? init 14
        Botan: //sure. init 8, you first
    """,
    "narutoverse": """
        Daiki: //spar? roll init
        Daiki: <dex 13+14>
        Botan: <dex 9+8>
    """,
}
NO_OPENING = {"elements": "", "narutoverse": ""}
MID_FIGHT = dict.fromkeys(
    BOTH,
    """
        Botan: //back, sorry. where were we, I'm on 41 hp. your turn?
        Akane: //yes
    """,
)

# Akane spends 4 CP; Botan must still defend.
AKANE_ATTACKS = "Akane: *thrusts a palm of wind at Botan* [Gale Palm]"
# Akane spends 4 CP.
AKANE_MISSES = f"""
    {AKANE_ATTACKS}
    Botan: *dodges*
    Akane: <wis 5+10>
    Botan: <dex 14+8>
"""
# Akane spends 4 CP and Botan loses 7 HP.
AKANE_HITS = f"""
    {AKANE_ATTACKS}
    Botan: *dodges*
    Akane: <wis 15+10>
    Botan: <dex 6+8>
    Akane: <2d6 3+4>
    Akane: //7 dmg
"""
# Botan fails to dodge a ninjutsu that Akane has just declared: 25 against 14.
IT_LANDS = """
    Botan: *dodges*
    Akane: <wis 15+10>
    Botan: <dex 6+8>
"""
# The same, on a natural 20.
IT_CRITS = """
    Botan: *dodges*
    Akane: <wis 20+10>
    Botan: <dex 6+8>
"""
# Botan dodges it: 15 against 22.
IT_MISSES = """
    Botan: *dodges*
    Akane: <wis 5+10>
    Botan: <dex 14+8>
"""
# Gale Palm and a dodge tie at 22.
A_TIE = f"""
    {AKANE_ATTACKS}
    Botan: *dodges*
    Akane: <wis 12+10>
    Botan: <dex 14+8>
"""
# Akane dodges a taijutsu that Botan has just declared: 14 against 23.
AKANE_DODGES = """
    Akane: *dodges*
    Botan: <str 4+10>
    Akane: <dex 11+12>
"""
BOTAN_MISSES = f"""
    Botan: *throws a punch at Akane* [basic attack]
    {AKANE_DODGES}
"""
CHIE_MISSES = """
    Chie: *throws a kunai at Akane* [basic attack]
    Akane: *dodges*
    Chie: <dex 7+6>
    Akane: <dex 10+12>
"""
# Botan is stunned for two rounds: DC 20, STR or CON.
BOTAN_IS_CAGED = f"""
    Akane: *pulls the air tight around Botan* [Vacuum Cage]
    {IT_LANDS}
    Akane: //hit, you're stunned for 2 rounds. DC 20, str or con
"""
BOTAN_STAYS_STUNNED = """
    Botan: *strains to break free*
    Botan: <str 4+10>
    Botan: //failed, still stunned
"""
AKANE_PASSES = "Akane: *catches her breath* //I pass my turn, no stack"
