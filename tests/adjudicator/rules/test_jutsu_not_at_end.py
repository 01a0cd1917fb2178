from tests.adjudicator.rules.stock import AKANE_MISSES, IT_MISSES, N
from tests.adjudicator.rules.table import Case, table

CASES = [
    Case(
        "a cost and an aside follow the name",
        f"""
        Akane: *thrusts a palm of wind forward* [Gale Palm] at Botan, 4 CP ((counter?))
        {IT_MISSES}
        """,
    ),
    Case(
        "narration runs on after the name",
        """
        Akane: *calls up* [Gale Palm] *and strides forward, driving the wind at Botan's chest*  <- violation
        Botan: *dodges*
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
    ),
    Case(
        "named at the end",
        f"""
        {AKANE_MISSES}
        """,
    ),
    Case(
        "named early and again at the end",
        f"""
        Akane: *calls up her Gale Palm and strides through the dust, driving it at Botan's chest* [Gale Palm]
        {IT_MISSES}
        """,
    ),
    Case(
        "a split emote ends with the name",
        f"""
        Akane: *calls up her Gale Palm and strides through the dust, one slow step after -*
        Akane: *- another, until she can drive it at Botan's chest* [Gale Palm]
        {IT_MISSES}
        """,
    ),
    Case(
        "a split emote runs on after the name",
        f"""
        Akane: *draws back her hand* [Gale Palm] *and strides through the dust, one slow step after -*  <- or
        Akane: *- another, until she is near enough to drive the wind at Botan's chest*  <- violation
        {IT_MISSES}
        """,
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        Akane: *calls up* [Gale Palm] *and strides forward, driving the wind at Botan's chest*
        {IT_MISSES}
        """,
        under=N,
    ),
]

test_jutsu_not_at_end = table("jutsu-not-at-end", CASES)
