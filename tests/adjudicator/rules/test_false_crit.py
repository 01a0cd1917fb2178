from tests.adjudicator.rules.stock import A_TIE, AKANE_ATTACKS, AKANE_MISSES, BOTAN_MISSES, BOTH, IT_CRITS, N
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

KEEN = examples_with("characters: [{name: Akane, crit_range: 19, mods: {dex: 12, wis: 10}}]")
NEAR_CRIT = f"""
    {AKANE_ATTACKS}
    Botan: *dodges*
    Akane: <wis 19+10>
    Botan: <dex 6+8>
    Akane: <2d6 4+4>
"""
DRAINS = examples_with("""
jutsu:
  - {name: Chakra Leech, branch: ninjutsu, cp: 4, dot: {damage: 4, rounds: 2, pool: cp}}
  - {name: Adder Fumes, branch: ninjutsu, cp: 4, dot: {damage: 4, rounds: 2}, traits: [poison]}
""")

CASES = [
    Case(
        "a natural 20",
        f"""
        {AKANE_ATTACKS}
        {IT_CRITS}
        Akane: <2d6 4+4>
        Akane: //crit! 8 x 1.5 = 12 dmg
        """,
    ),
    Case(
        "a natural 19",
        f"""
        {NEAR_CRIT}
        Akane: //crit! 8 x 1.5 = 12 dmg  <- violation
        """,
    ),
    Case(
        "a natural 19 in NarutoVerse",
        f"""
        {NEAR_CRIT}
        Akane: //crit! 8 x 2 = 16 dmg  <- violation
        """,
        under=N,
    ),
    Case(
        "the sheet widens the range",
        f"""
        {NEAR_CRIT}
        Akane: //crit! 8 x 1.5 = 12 dmg
        """,
        roster=KEEN,
    ),
    Case(
        "one below the widened range",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: <wis 18+10>
        Botan: <dex 6+8>
        Akane: <2d6 4+4>
        Akane: //crit! 8 x 1.5 = 12 dmg  <- violation
        """,
        roster=KEEN,
    ),
    Case(
        "with no sheet the range is unknown",
        f"""
        {NEAR_CRIT}
        Akane: //I crit on 19. 8 x 1.5 = 12 dmg  <- review?
        """,
        roster=None,
    ),
    Case(
        "a 20 on the reroll",
        f"""
        {A_TIE}
        Akane: <1d20 20>
        Botan: <1d20 8>
        Akane: <2d6 4+4>
        Akane: //crit! 8 x 1.5 = 12 dmg  <- violation
        """,
    ),
    Case(
        "a 20 on the reroll in NarutoVerse",
        f"""
        {A_TIE}
        Akane: <wis 20+10>
        Botan: <dex 8+8>
        Akane: <2d6 4+4>
        Akane: //crit! 8 x 2 = 16 dmg  <- violation
        """,
        under=N,
    ),
    Case(
        "a 20 that ties and wins the reroll",
        f"""
        {AKANE_ATTACKS}
        Botan: *blocks*
        Akane: <wis 20+10>
        Botan: <con 20+10>
        Akane: <1d20 11>
        Botan: <1d20 8>
        Akane: <2d6 4+4>
        Akane: //crit! 8 x 1.5 = 12 dmg
        """,
    ),
    Case(
        "wishing for a crit",
        f"""
        {NEAR_CRIT}
        Akane: //so close to a crit. 8 dmg
        """,
        under=BOTH,
    ),
    Case(
        "a duration in NarutoVerse",
        f"""
        Akane: *pulls the air tight around Botan* [Vacuum Cage]
        {IT_CRITS}
        Akane: //crit, so the stun lasts 4 rounds  <- violation
        """,
        under=N,
    ),
    Case(
        "CP damage in NarutoVerse",
        f"""
        Akane: *draws the chakra out of Botan* [Chakra Leech]
        {IT_CRITS}
        Akane: //crit! 4 x 2 = 8 cp dmg  <- violation
        """,
        under=N,
        roster=DRAINS,
    ),
    Case(
        "poison in NarutoVerse",
        f"""
        Akane: *breathes green smoke over Botan* [Adder Fumes]
        {IT_CRITS}
        Akane: //crit! 4 x 2 = 8 dmg  <- violation
        """,
        under=N,
        roster=DRAINS,
    ),
    Case(
        "a later tick in NarutoVerse",
        f"""
        Akane: *blows grit over Botan* [Stinging Dust]
        {IT_CRITS}
        Akane: //crit! 3 x 2 = 6 dmg
        {BOTAN_MISSES}
        {AKANE_MISSES}
        Akane: //Stinging Dust ticks, crit so 3 x 2 = 6 dmg  <- violation
        """,
        under=N,
    ),
    Case(
        "house rule: a crit lengthens a stun",
        f"""
        Akane: *pulls the air tight around Botan* [Vacuum Cage]
        {IT_CRITS}
        Akane: //crit, so the stun lasts 4 rounds
        """,
        under=N,
        options={"crit_extends_effects": True},
    ),
    Case(
        "house rule: everyone crits on 19",
        f"""
        {NEAR_CRIT}
        Akane: //crit! 8 x 1.5 = 12 dmg
        """,
        options={"crit_range": 19},
    ),
]

test_false_crit = table("false-crit", CASES)
