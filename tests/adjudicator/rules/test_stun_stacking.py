from tests.adjudicator.rules.stock import BOTAN_IS_CAGED, BOTAN_MISSES, BOTAN_STAYS_STUNNED, IT_LANDS
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

QUAKE_HITS = f"""
    Akane: *slams the air down on Botan* [Air Quake]
    {IT_LANDS}
    Akane: <2d6 3+4>
"""
STACKS = examples_with("""
jutsu:
  - {name: Air Quake, branch: ninjutsu, cp: 7, damage: 2d6, traits: [stun-stacks],
     stun: {type: physical, rounds: 2, dc: 20, resist: [str, con]}}
""")
DRAINING_STUNS = examples_with("""
jutsu:
  - {name: Leech Net, branch: ninjutsu, cp: 6, dot: {damage: 2, rounds: 3, pool: cp},
     stun: {type: physical, rounds: 3, dc: 20, resist: [str, con]}}
  - {name: Siphon Chain, branch: ninjutsu, cp: 6, dot: {damage: 3, rounds: 2, pool: cp},
     stun: {type: physical, rounds: 2, dc: 20, resist: [str, con]}}
  - {name: Hungry Dream, branch: ninjutsu, cp: 6, dot: {damage: 3, rounds: 2, pool: cp},
     stun: {type: mental, rounds: 2, dc: 20, resist: [int, wis]}}
""")
# Two of its three rounds are left.
NETTED = f"""
    Akane: *throws a net of chakra over Botan* [Leech Net]
    {IT_LANDS}
    Akane: //hit, stunned for 3 rounds
    {BOTAN_STAYS_STUNNED}
"""

CASES = [
    Case(
        "the hit frees him",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {QUAKE_HITS}
        Akane: //7 dmg, and that frees you
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "the new stun is applied",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {QUAKE_HITS}
        Akane: //7 dmg and you're stunned for 2 more rounds  <- violation
        Botan: *strains to break free*
        Botan: <str 4+10>  <- or
        Botan: //failed, still stunned  <- or
        """,
    ),
    Case(
        "he had broken free",
        f"""
        {BOTAN_IS_CAGED}
        Botan: *strains to break free*
        Botan: <str 15+10>
        {BOTAN_MISSES}
        {QUAKE_HITS}
        Akane: //7 dmg and you're stunned for 2 rounds
        {BOTAN_STAYS_STUNNED}
        """,
    ),
    Case(
        "the jutsu says that it stacks",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {QUAKE_HITS}
        Akane: //7 dmg and you're stunned for 2 more rounds
        {BOTAN_STAYS_STUNNED}
        """,
        roster=STACKS,
    ),
    Case(
        "CP DoT stuns of one type add their rounds",
        f"""
        {NETTED}
        Akane: *winds a chain around Botan* [Siphon Chain]
        {IT_LANDS}
        Akane: //now you're stunned for 4 rounds
        """,
        roster=DRAINING_STUNS,
    ),
    Case(
        "CP DoT stuns, one round too many",
        f"""
        {NETTED}
        Akane: *winds a chain around Botan* [Siphon Chain]
        {IT_LANDS}
        Akane: //now you're stunned for 5 rounds  <- violation
        """,
        roster=DRAINING_STUNS,
    ),
    Case(
        "CP DoT stuns of two types do not add",
        f"""
        {NETTED}
        Akane: *pours a dream into Botan* [Hungry Dream]
        {IT_LANDS}
        Akane: //now you're stunned for 4 rounds  <- violation
        """,
        roster=DRAINING_STUNS,
    ),
]

test_stun_stacking = table("stun-stacking", CASES)
