from tests.adjudicator.rules.stock import AKANE_MISSES, BOTAN_MISSES, BOTH, IT_MISSES, TRIO, N
from tests.adjudicator.rules.table import Case, table

CLOAK = "Akane: *the wind settles on her shoulders* [Free action: Feather Cloak]"
AKANE_SWAPS = """
    Botan: *throws a punch at Akane* [basic attack]
    Akane: *leaves a log in her place* [Free action: Log Swap]
    Botan: <str 4+10>
    Akane: <dex 11+12>
"""

CASES = [
    Case(
        "one on her turn and one to defend",
        f"""
        {CLOAK}
        {AKANE_MISSES}
        {AKANE_SWAPS}
        """,
    ),
    Case(
        "two on her turn",
        f"""
        {CLOAK}
        Akane: *flicks a puff of air at Botan* [Free action: Quick Puff]  <- violation
        {IT_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "the log alone proves it",
        f"""
        {CLOAK}
        Akane: *flicks a puff of air at Botan* [Free action: Quick Puff]  <- violation
        {IT_MISSES}
        """,
        under=BOTH,
        roster=None,
    ),
    Case(
        "only the roster says that they are free",
        f"""
        Akane: *the wind settles on her shoulders* [Feather Cloak]
        {AKANE_MISSES}
        Akane: *flicks a puff of air at Botan* [Quick Puff]  <- violation
        {IT_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "one in each round",
        f"""
        {CLOAK}
        {AKANE_MISSES}
        {BOTAN_MISSES}
        Akane: *flicks a puff of air at Botan* [Free action: Quick Puff]
        {IT_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a stack buys no second free action",
        f"""
        Akane: *bides her time* [Stack]
        {BOTAN_MISSES}
        {CLOAK}
        {AKANE_MISSES}
        Akane: *spins up a whirlwind at Botan* [Great Cyclone] //using my stack
        {IT_MISSES}
        Akane: *flicks a puff of air at Botan* [Free action: Quick Puff]  <- violation
        {IT_MISSES}
        """,
    ),
    Case(
        "two free defenses in one attacker's turn",
        """
        Akane: *lets fly at Botan with both hands* [Multicast: Gale Palm + Flame Arrow]
        Botan: *leaves a log for the first* [Free action: Log Swap]
        Akane: <wis 5+10>
        Botan: <dex 14+8>
        Botan: *leaves another for the second* [Free action: Log Swap]  <- violation
        Akane: <wis 7+10>
        Botan: <dex 12+8>
        """,
    ),
    Case(
        "free defenses against two attackers",
        f"""
        {AKANE_MISSES}
        {AKANE_SWAPS}
        Chie: *throws a kunai at Akane* [basic attack]
        Akane: *leaves another log in her place* [Free action: Log Swap]  <- review
        Chie: <dex 7+6>
        Akane: <dex 10+12>
        """,
        opening=TRIO,
    ),
    Case(
        "one on her turn and one to defend, in NarutoVerse",
        f"""
        {CLOAK}
        {AKANE_MISSES}
        Botan: *throws a punch at Akane* [basic attack]
        Akane: *leaves a log in her place* [Free action: Log Swap]  <- violation
        Botan: <str 4+10>
        Akane: <dex 11+12>
        """,
        under=N,
    ),
    Case(
        "the second is withdrawn",
        f"""
        {CLOAK}
        Akane: *flicks a puff of air at Botan* [Free action: Quick Puff]  <- note
        Akane: //wait, that's two frees. scrap the Quick Puff  <- or
        {AKANE_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "asking is not doing",
        f"""
        {CLOAK}
        Akane: //can I use Quick Puff as a free action too?
        Botan: //no, only one
        {AKANE_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "the opponent cannot allow it",
        f"""
        {CLOAK}
        Akane: //mind if I take another free action?
        Botan: //sure, go ahead
        Akane: *flicks a puff of air at Botan* [Free action: Quick Puff]  <- violation
        {IT_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "house rule: two free actions",
        f"""
        {CLOAK}
        Akane: *flicks a puff of air at Botan* [Free action: Quick Puff]
        {IT_MISSES}
        """,
        under=BOTH,
        options={"free_actions": 2},
    ),
    Case(
        "house rule: by the turn in NarutoVerse",
        f"""
        {CLOAK}
        {AKANE_MISSES}
        {AKANE_SWAPS}
        """,
        under=N,
        options={"free_actions_per": "turn"},
    ),
]

test_free_action_limit = table("free-action-limit", CASES)
