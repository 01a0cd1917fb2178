from tests.adjudicator.rules.stock import AKANE_ATTACKS, TRIO, N
from tests.adjudicator.rules.table import Case, table

CASES = [
    Case(
        "the cover comes first",
        f"""
        {AKANE_ATTACKS}
        Chie: *steps in front of Botan* [Foam Barrier] //defending for Botan
        Akane: <wis 5+10>
        Chie: <wis 14+9>
        """,
        opening=TRIO,
    ),
    Case(
        "the ally has already dodged",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Chie: *steps in front of Botan* [Foam Barrier] //defending for Botan  <- violation
        Akane: <wis 5+10>
        Chie: <wis 14+9>
        """,
        opening=TRIO,
    ),
    Case(
        "the cover fails and the ally defends",
        f"""
        {AKANE_ATTACKS}
        Chie: *steps in front of Botan* [Foam Barrier] //defending for Botan
        Akane: <wis 10+10>
        Chie: <wis 3+9>
        Botan: *dodges*
        Botan: <dex 16+8>
        """,
        opening=TRIO,
    ),
    Case(
        "the ally only calls for help",
        f"""
        {AKANE_ATTACKS}
        Botan: "Chie, help!"
        Chie: *steps in front of Botan* [Foam Barrier] //defending for Botan
        Akane: <wis 5+10>
        Chie: <wis 14+9>
        """,
        opening=TRIO,
    ),
    Case(
        "the DM allows it",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Chie: *steps in front of Botan* [Foam Barrier] //defending for Botan  <- note
        DM Kumo: //a bit late Chie, but I'll allow it
        Akane: <wis 5+10>
        Chie: <wis 14+9>
        """,
        opening=TRIO,
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Chie: *steps in front of Botan* [Foam Barrier] //defending for Botan
        Akane: <wis 5+10>
        Chie: <wis 14+9>
        """,
        under=N,
        opening=TRIO,
    ),
]

test_late_defend_for_another = table("late-defend-for-another", CASES)
