from tests.adjudicator.rules.stock import AKANE_ATTACKS, N
from tests.adjudicator.rules.table import Case, table

TWO_MISSES = """
    Botan: *dodges*
    Akane: <wis 5+10>
    Botan: <dex 14+8>
    Akane: <wis 7+10>
    Botan: <dex 12+8>
"""

CASES = [
    Case(
        "two attacks",
        f"""
        Akane: *lets fly at Botan with both hands* [Multicast: Gale Palm + Flame Arrow]
        {TWO_MISSES}
        """,
    ),
    Case(
        "a multicast and a free-action attack",
        f"""
        Akane: *fires at Botan* [Multicast: Gale Palm + Flame Arrow] [Free action: Quick Puff]  <- violation
        {TWO_MISSES}
        Akane: <wis 3+10>  <- or
        Botan: <dex 15+8>
        """,
    ),
    Case(
        "one jutsu cast three times",
        f"""
        Akane: *looses dart after dart at Botan* [Flame Arrow x3]  <- violation
        {TWO_MISSES}
        Akane: <wis 3+10>  <- or
        Botan: <dex 15+8>
        """,
    ),
    Case(
        "a jutsu and a free-action attack",
        f"""
        Akane: *lets fly at Botan* [Gale Palm] [Free action: Quick Puff]
        {TWO_MISSES}
        """,
    ),
    Case(
        "a multicast and a free action that is no attack",
        f"""
        Akane: *lets fly at Botan* [Free action: Feather Cloak] [Multicast: Gale Palm + Flame Arrow]
        {TWO_MISSES}
        """,
    ),
    Case(
        "three defenses",
        f"""
        {AKANE_ATTACKS}
        Botan: *piles up every guard he has* [Pebble Dome + Spiked Shield + Log Swap]  <- violation
        Akane: <wis 5+10>
        Botan: <wis 14+6>  <- or
        """,
    ),
    Case(
        "two defenses",
        """
        Akane: *lets fly at Botan with both hands* [Multicast: Gale Palm + Flame Arrow]
        Botan: *blocks one and then the other* [Pebble Dome x2]
        Akane: <wis 5+10>
        Botan: <wis 14+6>
        Akane: <wis 7+10>
        Botan: <wis 15+6>
        """,
    ),
    Case(
        "the third is withdrawn",
        f"""
        Akane: *lets fly at Botan* [Multicast: Gale Palm + Flame Arrow] [Free action: Quick Puff]  <- note
        Akane: //wait, that's three. scrap the Quick Puff  <- or
        {TWO_MISSES}
        """,
    ),
    Case(
        "house rule: three attacks",
        f"""
        Akane: *looses dart after dart at Botan* [Flame Arrow x3]
        {TWO_MISSES}
        Akane: <wis 3+10>
        Botan: <dex 15+8>
        """,
        options={"attacks_per_action": 3, "defenses_per_action": 3},
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        Akane: *looses dart after dart at Botan* [Flame Arrow x3]
        {TWO_MISSES}
        Akane: <wis 3+10>
        Botan: <dex 15+8>
        """,
        under=N,
    ),
]

test_action_limit = table("action-limit", CASES)
