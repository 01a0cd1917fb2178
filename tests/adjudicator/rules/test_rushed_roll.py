from tests.adjudicator.rules.stock import AKANE_ATTACKS, N
from tests.adjudicator.rules.table import Case, table

HE_DODGES = """
    Botan: *dodges*
    Botan: <dex 14+8>
"""

CASES = [
    Case(
        "she asks first",
        f"""
        {AKANE_ATTACKS}
        +2s Akane: //counter?
        +3s Botan: //no
        +2s Akane: <wis 5+10>
        {HE_DODGES}
        """,
        under=N,
    ),
    Case(
        "within ten seconds",
        f"""
        {AKANE_ATTACKS}
        +10s Akane: <wis 5+10>  <- note
        {HE_DODGES}
        """,
        under=N,
    ),
    Case(
        "after eleven seconds",
        f"""
        {AKANE_ATTACKS}
        +11s Akane: <wis 5+10>
        {HE_DODGES}
        """,
        under=N,
    ),
    Case(
        "the target has already defended",
        f"""
        {AKANE_ATTACKS}
        +4s Botan: *dodges*
        +3s Akane: <wis 5+10>
        Botan: <dex 14+8>
        """,
        under=N,
    ),
    Case(
        "the log has no times",
        f"""
        {AKANE_ATTACKS}
        Akane: <wis 5+10>
        {HE_DODGES}
        """,
        under=N,
    ),
    Case(
        "house rule: a longer pause",
        f"""
        {AKANE_ATTACKS}
        +30s Akane: <wis 5+10>  <- note
        {HE_DODGES}
        """,
        under=N,
        options={"rushed_roll_seconds": 30},
    ),
    Case(
        "Elements has no such rule",
        f"""
        {AKANE_ATTACKS}
        +2s Akane: <wis 5+10>
        {HE_DODGES}
        """,
    ),
]

test_rushed_roll = table("rushed-roll", CASES)
