from tests.adjudicator.rules.stock import A_TIE, AKANE_ATTACKS, AKANE_MISSES, BOTAN_MISSES, BOTH, IT_LANDS
from tests.adjudicator.rules.table import Case, table

CASES = [
    Case(
        "a double click, and the first roll stands",
        f"""
        {AKANE_MISSES}
        Akane: <wis 18+10>
        Akane: //misclick, ignore that. first roll stands, miss
        """,
        under=BOTH,
        stray_roll=True,
    ),
    Case(
        "the attacker uses a second roll",
        f"""
        {AKANE_MISSES}
        Akane: <wis 18+10>  <- violation
        Akane: //28, that's better. hit  <- or
        Akane: <2d6 3+4>
        """,
        under=BOTH,
    ),
    Case(
        "the defender uses a second roll",
        f"""
        {AKANE_ATTACKS}
        {IT_LANDS}
        Botan: <dex 19+8>  <- violation
        Botan: //27, dodged  <- or
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "after a tie",
        f"""
        {A_TIE}
        Akane: <wis 18+10>
        Botan: <dex 4+8>
        Akane: <2d6 3+4>
        """,
        under=BOTH,
    ),
    Case(
        "the opponent agrees",
        f"""
        {AKANE_MISSES}
        Akane: //lagged out there, can I reroll?
        Botan: //sure, go ahead
        Akane: <wis 18+10>  <- note
        Akane: //28, hit  <- or
        Akane: <2d6 3+4>
        """,
        under=BOTH,
    ),
    Case(
        "the opponent refuses",
        f"""
        {AKANE_MISSES}
        Akane: //can I reroll?
        Botan: //no
        Akane: <wis 18+10>  <- violation
        Akane: //28, hit  <- or
        Akane: <2d6 3+4>
        """,
        under=BOTH,
    ),
    Case(
        "the agreement may be in a Tell",
        f"""
        {AKANE_MISSES}
        +10s Akane: [Tell] can I reroll?
        Botan: [Tell] sure
        Akane: <wis 18+10>  <- review
        Akane: //28, hit  <- or
        Akane: <2d6 3+4>
        """,
        under=BOTH,
    ),
    Case(
        "the dice bag rolls by accident",
        f"""
        {AKANE_MISSES}
        Akane: *swears that she will do better*
        Akane: Will Save, Roll 1d20: 19 + Modifier: 9 = Total: 28
        {BOTAN_MISSES}
        """,
        under=BOTH,
        stray_roll=True,
    ),
]

test_unearned_reroll = table("unearned-reroll", CASES)
