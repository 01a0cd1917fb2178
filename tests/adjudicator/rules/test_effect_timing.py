from tests.adjudicator.rules.stock import (
    AKANE_MISSES,
    AKANE_PASSES,
    BOTAN_IS_CAGED,
    BOTAN_MISSES,
    BOTAN_STAYS_STUNNED,
    BOTH,
    IT_LANDS,
)
from tests.adjudicator.rules.table import Case, table

# Bitter Smog lasts 2 rounds.
SMOG_IN_ROUND_TWO = f"""
    Akane: *rolls a bank of fumes over Botan* [Bitter Smog]
    {IT_LANDS}
    Akane: //2 dmg for 2 rounds
    Botan: *coughs* //I pass my turn, no stack
    {AKANE_PASSES}
    Akane: //Bitter Smog ticks for 2
"""
# Blazing Aura lasts 3 rounds.
AURA_FOR_TWO_ROUNDS = f"""
    Akane: *wraps herself in flame* [Blazing Aura]
    {BOTAN_MISSES}
    {AKANE_PASSES}
    {BOTAN_MISSES}
"""

CASES = [
    Case(
        "the last tick",
        f"""
        {SMOG_IN_ROUND_TWO}
        """,
        under=BOTH,
    ),
    Case(
        "one tick too many",
        f"""
        {SMOG_IN_ROUND_TWO}
        Botan: *coughs again* //I pass my turn, no stack
        {AKANE_PASSES}
        Akane: //Bitter Smog ticks for 2  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "twice in one round",
        f"""
        Akane: *blows grit over Botan* [Stinging Dust]
        {IT_LANDS}
        Akane: //3 dmg for 3 rounds
        {BOTAN_MISSES}
        {AKANE_MISSES}
        Akane: //Stinging Dust ticks for 3
        Botan: //64 hp
        Akane: //and Stinging Dust ticks a second time for 3  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "a buff in its last round",
        f"""
        {AURA_FOR_TWO_ROUNDS}
        {AKANE_MISSES}
        Akane: //+4 Blazing Aura, 19
        """,
        under=BOTH,
    ),
    Case(
        "a buff after it ran out",
        f"""
        {AURA_FOR_TWO_ROUNDS}
        {AKANE_PASSES}
        {BOTAN_MISSES}
        {AKANE_MISSES}
        Akane: //+4 Blazing Aura, 19  <- violation
        """,
        under=BOTH,
    ),
    Case(
        "a stun after it ran out",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {AKANE_PASSES}
        {BOTAN_STAYS_STUNNED}
        {AKANE_PASSES}
        Akane: //you're still stunned, Botan, so you lose this turn too  <- violation
        Botan: *stands frozen* //ok, skipping  <- or
        """,
        under=BOTH,
    ),
    Case(
        "taken back in time",
        f"""
        {SMOG_IN_ROUND_TWO}
        {BOTAN_MISSES}
        {AKANE_MISSES}
        Akane: //Bitter Smog ticks for 2  <- note
        Akane: //oops, it ran out. scratch that  <- or
        """,
        under=BOTH,
    ),
    Case(
        "house rule: the landing is not a round",
        f"""
        {SMOG_IN_ROUND_TWO}
        {BOTAN_MISSES}
        {AKANE_MISSES}
        Akane: //Bitter Smog ticks for 2
        """,
        under=BOTH,
        options={"landing_counts_as_round": False},
    ),
]

test_effect_timing = table("effect-timing", CASES)
