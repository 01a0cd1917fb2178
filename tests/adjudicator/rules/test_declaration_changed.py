from tests.adjudicator.rules.stock import AKANE_ATTACKS, IT_MISSES, NO_OPENING, TRIO, N
from tests.adjudicator.rules.table import Case, table

CASES = [
    Case(
        "agreed beforehand",
        f"""
        {AKANE_ATTACKS}
        Akane: //can I switch to Great Cyclone?  <- or
        Botan: //sure, go ahead
        Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]  <- note
        {IT_MISSES}
        """,
    ),
    Case(
        "swapped without asking",
        f"""
        {AKANE_ATTACKS}
        Botan: *dodges*
        Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]  <- violation
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
    ),
    Case(
        "agreed afterwards, before the roll",
        f"""
        {AKANE_ATTACKS}
        Akane: //actually make that Great Cyclone instead, ok?  <- note
        Botan: //fine by me
        {IT_MISSES}
        """,
    ),
    Case(
        "refused",
        f"""
        {AKANE_ATTACKS}
        Akane: //can I switch to Great Cyclone?
        Botan: //no, you already declared
        Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]  <- violation
        Botan: *dodges*
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
    ),
    Case(
        "only a bystander agrees",
        f"""
        {AKANE_ATTACKS}
        Akane: //can I switch to Great Cyclone?
        Passerby: //sure, why not
        Botan: //hmm
        Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]  <- violation
        Botan: *dodges*
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
    ),
    Case(
        "one of two opponents agrees",
        f"""
        {AKANE_ATTACKS}
        Akane: //can I switch to Great Cyclone?
        Botan: //sure
        Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]  <- violation
        Botan: *dodges*
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
        opening=TRIO,
    ),
    Case(
        "both opponents agree",
        f"""
        {AKANE_ATTACKS}
        Akane: //can I switch to Great Cyclone?  <- or
        Botan: //sure
        Chie: //fine by me
        Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]  <- note
        {IT_MISSES}
        """,
        opening=TRIO,
    ),
    Case(
        "the DM allows it",
        f"""
        {AKANE_ATTACKS}
        Akane: //can I switch to Great Cyclone?  <- or
        DM Kumo: //I'll allow it
        Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]  <- note
        {IT_MISSES}
        """,
    ),
    Case(
        "the agreement may be in a Tell",
        f"""
        {AKANE_ATTACKS}
        +10s Akane: [Tell] can I switch?
        Botan: [Tell] sure
        Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]  <- review
        Botan: *dodges*
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
    ),
    Case(
        "the log lacks Botan's out-of-character channel",
        f"""
        +0s Akane: [Party] spar? init 12
        Akane: [Party] ok, me first then
        {AKANE_ATTACKS}
        Akane: [Party] can I switch to Great Cyclone?
        Akane: [Party] thanks
        Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]  <- review
        Botan: *dodges*
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
        opening=NO_OPENING,
    ),
    Case(
        "a spelling fix",
        f"""
        Akane: *thrusts a palm of wind at Botan* [Gale Plam]
        Akane: //Gale Palm, typo
        {IT_MISSES}
        """,
    ),
    Case(
        "a taunt about another jutsu",
        f"""
        {AKANE_ATTACKS}
        Akane: //be glad I didn't use Great Cyclone
        {IT_MISSES}
        """,
    ),
    Case(
        "NarutoVerse has no such rule",
        f"""
        {AKANE_ATTACKS}
        Akane: *spins up a whirlwind at Botan instead* [Great Cyclone]
        {IT_MISSES}
        """,
        under=N,
    ),
]

test_declaration_changed = table("declaration-changed", CASES)
