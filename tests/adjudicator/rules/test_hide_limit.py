from tests.adjudicator.rules.stock import BOTAN_MISSES, CHIE_MISSES, IT_MISSES, TRIO, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

SEARCH_AND_REAPPEAR = f"""
    Botan: *turns in a slow circle* //I pass my turn, no stack
    Akane: *bursts from cover with a palm of wind at Botan* [Gale Palm]
    {IT_MISSES}
    {BOTAN_MISSES}
"""
HIDES_AND_REAPPEARS = f"""
    Akane: *slips into the long grass* [Hide]
    Akane: <hide 15+9>
    Botan: <spot 6+4>
    {SEARCH_AND_REAPPEAR}
"""
HIDES_BY_JUTSU = f"""
    Akane: *fades from sight* [Heat Haze]
    Akane: <wis 15+10>
    Botan: <spot 6+4>
    Botan: //lost you
    {SEARCH_AND_REAPPEAR}
"""
HAZE = examples_with("""
jutsu: [{name: Heat Haze, branch: ninjutsu, categories: [supplemental], cp: 3, traits: [hide]}]
""")


def akane_with(hides: int):
    return examples_with(f"characters: [{{name: Akane, hides: {hides}, mods: {{dex: 12, wis: 10}}}}]")


CASES = [
    Case(
        "trying again after a failure",
        f"""
        Akane: *slips into the long grass* [Hide]
        Akane: <hide 2+9>
        Botan: <spot 16+4>
        {BOTAN_MISSES}
        Akane: *ducks behind a tree* [Hide]
        Akane: <hide 15+9>
        Botan: <spot 6+4>
        """,
    ),
    Case(
        "a second skill hide",
        f"""
        {HIDES_AND_REAPPEARS}
        Akane: *ducks behind a tree* [Hide]  <- or
        Akane: <hide 12+9>  <- violation
        """,
    ),
    Case(
        "the sheet allows two",
        f"""
        {HIDES_AND_REAPPEARS}
        {HIDES_AND_REAPPEARS}
        """,
        roster=akane_with(hides=2),
    ),
    Case(
        "a third when the sheet allows two",
        f"""
        {HIDES_AND_REAPPEARS}
        {HIDES_AND_REAPPEARS}
        Akane: *ducks behind a tree* [Hide]  <- or
        Akane: <hide 12+9>  <- violation
        """,
        roster=akane_with(hides=2),
    ),
    Case(
        "a fourth, whatever the sheet allows",
        f"""
        {HIDES_AND_REAPPEARS}
        {HIDES_AND_REAPPEARS}
        {HIDES_AND_REAPPEARS}
        Akane: *ducks behind a tree* [Hide]  <- or
        Akane: <hide 12+9>  <- violation
        """,
        roster=akane_with(hides=5),
    ),
    Case(
        "two by jutsu and one by skill",
        f"""
        {HIDES_BY_JUTSU}
        {HIDES_BY_JUTSU}
        {HIDES_AND_REAPPEARS}
        """,
        roster=HAZE,
    ),
    Case(
        "a fourth by jutsu",
        f"""
        {HIDES_BY_JUTSU}
        {HIDES_BY_JUTSU}
        {HIDES_AND_REAPPEARS}
        Akane: *fades from sight once more* [Heat Haze]  <- violation
        Akane: <wis 15+10>  <- or
        """,
        roster=HAZE,
    ),
    Case(
        "one of two opponents spots her",
        f"""
        Akane: *slips into the long grass* [Hide]
        Akane: <hide 10+9>
        Botan: <spot 6+4>
        Chie: <spot 17+7>
        {BOTAN_MISSES}
        {CHIE_MISSES}
        Akane: *ducks behind a tree* [Hide]
        Akane: <hide 15+9>
        Botan: <spot 6+4>
        Chie: <spot 3+7>
        """,
        opening=TRIO,
    ),
    Case(
        "a second with no sheet",
        f"""
        {HIDES_AND_REAPPEARS}
        Akane: *ducks behind a tree* [Hide]  <- or
        Akane: <hide 12+9>  <- review
        """,
        roster=None,
    ),
    Case(
        "the count starts afresh in the next fight",
        f"""
        {HIDES_AND_REAPPEARS}
        Botan: *raises a hand* I yield.
        Akane: //gg. rematch? init 12
        Botan: //sure. init 8, you first
        {HIDES_AND_REAPPEARS}
        """,
    ),
    Case(
        "house rule: one hide in all",
        f"""
        {HIDES_AND_REAPPEARS}
        Akane: *fades from sight* [Heat Haze]  <- violation
        Akane: <wis 15+10>  <- or
        """,
        roster=HAZE,
        options={"max_hides": 1},
    ),
    Case(
        "house rule: two skill hides",
        f"""
        {HIDES_AND_REAPPEARS}
        {HIDES_AND_REAPPEARS}
        """,
        options={"skill_hides": 2},
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        {HIDES_AND_REAPPEARS}
        {HIDES_AND_REAPPEARS}
        """,
        under=N,
    ),
]

test_hide_limit = table("hide-limit", CASES)
