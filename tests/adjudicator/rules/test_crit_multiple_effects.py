from tests.adjudicator.rules.stock import IT_CRITS
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

QUAKE_CRITS = f"""
    Akane: *slams the air down on Botan* [Air Quake]
    {IT_CRITS}
    Akane: <2d6 4+4>
"""
SCALDS = examples_with("""
jutsu: [{name: Scalding Steam, branch: ninjutsu, cp: 6, damage: 2d6, dot: {damage: 2, rounds: 2}}]
""")

CASES = [
    Case(
        "the damage alone",
        f"""
        {QUAKE_CRITS}
        Akane: //crit on the damage, 12 dmg. stunned for 2 rounds
        """,
    ),
    Case(
        "the damage and the stun",
        f"""
        {QUAKE_CRITS}
        Akane: //crit, so 12 dmg and stunned for 3 rounds  <- violation
        """,
    ),
    Case(
        "the stun alone",
        f"""
        {QUAKE_CRITS}
        Akane: //8 dmg. crit on the stun, 3 rounds
        """,
    ),
    Case(
        "claimed in two messages",
        f"""
        {QUAKE_CRITS}
        Akane: //crit, 8 x 1.5 = 12 dmg
        Akane: //and the crit makes the stun 3 rounds  <- violation
        """,
    ),
    Case(
        "the damage and a DoT",
        f"""
        Akane: *blasts Botan with steam* [Scalding Steam]
        {IT_CRITS}
        Akane: <2d6 4+4>
        Akane: //crit, so 12 dmg and the DoT lasts 3 rounds  <- violation
        """,
        roster=SCALDS,
    ),
    Case(
        "corrected in time",
        f"""
        {QUAKE_CRITS}
        Akane: //crit, so 12 dmg and stunned for 3 rounds  <- note
        Akane: //sorry, only one effect. the stun stays at 2 rounds  <- or
        """,
    ),
]

test_crit_multiple_effects = table("crit-multiple-effects", CASES)
