from tests.adjudicator.rules.stock import (
    AKANE_ATTACKS,
    AKANE_DODGES,
    AKANE_HITS,
    AKANE_MISSES,
    AKANE_PASSES,
    BOTAN_IS_CAGED,
    BOTAN_MISSES,
    BOTAN_STAYS_STUNNED,
    BOTH,
    IT_LANDS,
    IT_MISSES,
)
from tests.adjudicator.rules.table import Case, table
from tests.fights import examples_with

PUNCH = "Botan: *throws a punch at Akane* [basic attack]"
HOLDS = examples_with("""
jutsu:
  - {name: Vacuum Cage, branch: ninjutsu, cp: 6, traits: [stun-holds],
     stun: {type: physical, rounds: 2, dc: 20, resist: [str, con]}}
""")

CASES = [
    Case(
        "he passes the check",
        f"""
        {BOTAN_IS_CAGED}
        Botan: *strains to break free*
        Botan: <str 10+10>
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "he fails the check",
        f"""
        {BOTAN_IS_CAGED}
        Botan: *strains to break free*
        Botan: <str 9+10>
        {PUNCH}  <- violation
        {AKANE_DODGES}
        """,
        under=BOTH,
    ),
    Case(
        "no check is in the log, and one may be missing",
        f"""
        {BOTAN_IS_CAGED}
        {PUNCH}  <- review
        {AKANE_DODGES}
        """,
        under=BOTH,
    ),
    Case(
        "he rolls no check, and she says that he is stunned",
        f"""
        {BOTAN_IS_CAGED}
        {PUNCH}  <- violation
        Akane: //you're still stunned
        {AKANE_DODGES}
        """,
        under=BOTH,
    ),
    Case(
        "a free action",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        Botan: *slows his heartbeat* [Free action: Steady Pulse]  <- violation
        """,
        under=BOTH,
        roster=examples_with("jutsu: [{name: Steady Pulse, cp: 1, free_action: true}]"),
    ),
    Case(
        "on the stun's last turn",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {AKANE_PASSES}
        {PUNCH}  <- violation
        {AKANE_DODGES}
        """,
        under=BOTH,
    ),
    Case(
        "after it runs out",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {AKANE_PASSES}
        {BOTAN_STAYS_STUNNED}
        {AKANE_PASSES}
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a hit frees him",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {AKANE_HITS}
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "a miss does not free him",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {AKANE_MISSES}
        {PUNCH}  <- violation
        {AKANE_DODGES}
        """,
        under=BOTH,
    ),
    Case(
        "the stun holds through a hit",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {AKANE_HITS}
        {PUNCH}  <- violation
        {AKANE_DODGES}
        """,
        under=BOTH,
        roster=HOLDS,
    ),
    Case(
        "a tick does not free him",
        f"""
        Akane: *blows grit over Botan* [Stinging Dust]
        {IT_LANDS}
        Akane: //3 dmg for 3 rounds
        {BOTAN_MISSES}
        {BOTAN_IS_CAGED}
        Akane: //Stinging Dust ticks for 3
        Botan: *strains to break free*
        Botan: <str 4+10>
        {PUNCH}  <- violation
        {AKANE_DODGES}
        """,
        under=BOTH,
    ),
    Case(
        "he defends",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {AKANE_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "he counters",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {AKANE_ATTACKS}
        Botan: *meets her with a falling heel* [Counter: Hammer Kick]  <- review
        Akane: <wis 5+10>
        Botan: <str 14+10>
        Botan: <2d6 3+4>
        """,
        under=BOTH,
    ),
    Case(
        "the stun missed",
        f"""
        Akane: *pulls the air tight around Botan* [Vacuum Cage]
        {IT_MISSES}
        {BOTAN_MISSES}
        """,
        under=BOTH,
    ),
    Case(
        "house rule: a stun costs a turn fewer",
        f"""
        {BOTAN_IS_CAGED}
        {BOTAN_STAYS_STUNNED}
        {AKANE_PASSES}
        {BOTAN_MISSES}
        """,
        under=BOTH,
        options={"stun_costs_every_round": False},
    ),
]

test_acted_while_stunned = table("acted-while-stunned", CASES)
