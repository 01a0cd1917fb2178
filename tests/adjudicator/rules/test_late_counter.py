from tests.adjudicator.rules.stock import AKANE_ATTACKS, AKANE_HITS, BOTAN_MISSES, BOTH, N
from tests.adjudicator.rules.table import Case, table

COUNTER = "Botan: *meets her with a falling heel* [Counter: Hammer Kick]"
IT_WINS = """
    Botan: <str 14+10>
    Botan: <2d6 3+4>
"""

CASES = [
    Case(
        "the attacker rolled at once",
        f"""
        {AKANE_ATTACKS}
        +10s Akane: <wis 5+10>
        {COUNTER}  <- note
        {IT_WINS}
        """,
    ),
    Case(
        "he had declined",
        f"""
        {AKANE_ATTACKS}
        +5s Akane: //counter?
        Botan: //no
        Akane: <wis 5+10>
        {COUNTER}  <- violation
        {IT_WINS}
        """,
        under=BOTH,
    ),
    Case(
        "before the roll",
        f"""
        {AKANE_ATTACKS}
        {COUNTER}
        Akane: <wis 5+10>
        {IT_WINS}
        """,
        under=BOTH,
    ),
    Case(
        "he had emoted a defense",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <wis 5+10>
        {COUNTER}  <- violation
        {IT_WINS}
        """,
        under=BOTH,
    ),
    Case(
        "one second past a rushed roll",
        f"""
        {AKANE_ATTACKS}
        +11s Akane: <wis 5+10>
        {COUNTER}  <- review
        {IT_WINS}
        """,
    ),
    Case(
        "asked 44 seconds before the roll",
        f"""
        {AKANE_ATTACKS}
        +0s Akane: //counter?
        +44s Akane: <wis 5+10>
        {COUNTER}  <- review
        {IT_WINS}
        """,
    ),
    Case(
        "asked 45 seconds before the roll",
        f"""
        {AKANE_ATTACKS}
        +0s Akane: //counter?
        +45s Akane: <wis 5+10>
        {COUNTER}  <- violation
        {IT_WINS}
        """,
    ),
    Case(
        "a second short of two minutes",
        f"""
        {AKANE_ATTACKS}
        +119s Akane: <wis 5+10>
        {COUNTER}  <- review
        {IT_WINS}
        """,
    ),
    Case(
        "two minutes",
        f"""
        {AKANE_ATTACKS}
        +120s Akane: <wis 5+10>
        {COUNTER}  <- violation
        {IT_WINS}
        """,
    ),
    Case(
        "the log has no times",
        f"""
        {AKANE_ATTACKS}
        Akane: <wis 5+10>
        {COUNTER}  <- review
        {IT_WINS}
        """,
    ),
    Case(
        "a rushed roll in NarutoVerse",
        f"""
        {AKANE_ATTACKS}
        +10s Akane: <wis 5+10>
        {COUNTER}  <- review
        {IT_WINS}
        """,
        under=N,
    ),
    Case(
        "one second past a rushed roll in NarutoVerse",
        f"""
        {AKANE_ATTACKS}
        +11s Akane: <wis 5+10>
        {COUNTER}  <- violation
        {IT_WINS}
        """,
        under=N,
    ),
    Case(
        "regret is not a counter",
        f"""
        {AKANE_HITS}
        Botan: //I could have countered that
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "house rule: more time to speak up",
        f"""
        {AKANE_ATTACKS}
        +30s Akane: <wis 5+10>
        {COUNTER}  <- note
        {IT_WINS}
        """,
        options={"rushed_roll_seconds": 30},
    ),
    Case(
        "house rule: a rushed roll excuses it",
        f"""
        {AKANE_ATTACKS}
        +10s Akane: <wis 5+10>
        {COUNTER}  <- note
        {IT_WINS}
        """,
        under=N,
        options={"rushed_roll_excuses_counter": True},
    ),
    Case(
        "house rule: a shorter wait",
        f"""
        {AKANE_ATTACKS}
        +60s Akane: <wis 5+10>
        {COUNTER}  <- violation
        {IT_WINS}
        """,
        options={"counter_wait_seconds": 60},
    ),
    Case(
        "house rule: a shorter wait once asked",
        f"""
        {AKANE_ATTACKS}
        +0s Akane: //counter?
        +20s Akane: <wis 5+10>
        {COUNTER}  <- violation
        {IT_WINS}
        """,
        options={"counter_wait_asked_seconds": 20},
    ),
]

test_late_counter = table("late-counter", CASES)
