from tests.adjudicator.rules.stock import AKANE_ATTACKS, BOTAN_MISSES, IT_CRITS, N
from tests.adjudicator.rules.table import Case, table

PALM_CRITS = f"""
    {AKANE_ATTACKS}
    {IT_CRITS}
    Akane: <2d6 3+4>
"""
ARROW_CRITS = f"""
    Akane: *looses a dart of fire at Botan* [Flame Arrow]
    {IT_CRITS}
    Akane: <1d8 5>
"""

CASES = [
    Case(
        "rounded up",
        f"""
        {PALM_CRITS}
        Akane: //crit, 11 dmg
        """,
    ),
    Case(
        "doubled in Elements",
        f"""
        {PALM_CRITS}
        Akane: //crit, 7 x 2 = 14 dmg  <- violation
        """,
    ),
    Case(
        "one too many",
        f"""
        {PALM_CRITS}
        Akane: //crit, 12 dmg  <- violation
        """,
    ),
    Case(
        "the log alone proves it",
        f"""
        {PALM_CRITS}
        Akane: //crit, 7 x 2 = 14 dmg  <- violation
        """,
        roster=None,
    ),
    Case(
        "rounded down",
        f"""
        {PALM_CRITS}
        Akane: //crit, 10 dmg  <- note?
        """,
    ),
    Case(
        "corrected in time",
        f"""
        {PALM_CRITS}
        Akane: //crit, 7 x 2 = 14 dmg  <- note
        Akane: //sorry, it's x1.5 here. 11 dmg  <- or
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "a stun's rounds",
        f"""
        Akane: *pulls the air tight around Botan* [Vacuum Cage]
        {IT_CRITS}
        Akane: //crit, so you're stunned for 3 rounds
        """,
    ),
    Case(
        "a stun's rounds, one too many",
        f"""
        Akane: *pulls the air tight around Botan* [Vacuum Cage]
        {IT_CRITS}
        Akane: //crit, so you're stunned for 4 rounds  <- violation
        """,
    ),
    Case(
        "a DoT's rounds, one too many",
        f"""
        Akane: *blows grit over Botan* [Stinging Dust]
        {IT_CRITS}
        Akane: //crit, so 3 dmg for 6 rounds  <- violation
        """,
    ),
    Case(
        "damage and bonus doubled",
        f"""
        {ARROW_CRITS}
        Akane: //5 + 6 = 11, crit x2 = 22 dmg
        """,
        under=N,
    ),
    Case(
        "one more than double",
        f"""
        {ARROW_CRITS}
        Akane: //5 + 6 = 11, crit makes it 23 dmg  <- violation
        """,
        under=N,
    ),
    Case(
        "house rule: double in Elements",
        f"""
        {PALM_CRITS}
        Akane: //crit, 7 x 2 = 14 dmg
        """,
        options={"crit_multiplier": 2.0},
    ),
]

test_crit_math = table("crit-math", CASES)
