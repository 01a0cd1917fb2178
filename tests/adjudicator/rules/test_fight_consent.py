from tests.adjudicator.rules.stock import AKANE_ATTACKS, AKANE_HITS, BOTAN_MISSES, IT_MISSES, NO_OPENING
from tests.adjudicator.rules.table import Case, table

CASES = [
    Case(
        "both players agree",
        f"""
        Akane: //ok to dice it?
        Botan: //sure, go ahead
        {AKANE_HITS}
        """,
        opening=NO_OPENING,
    ),
    Case(
        "attacked after refusing",
        """
        Akane: //ok to dice it?
        Botan: //no, I don't want to fight tonight
        Akane: *thrusts a palm of wind at Botan* [Gale Palm]  <- violation
        Akane: <wis 15+10>  <- or
        """,
        opening=NO_OPENING,
    ),
    Case(
        "a refusal that nobody asked for",
        """
        Akane: *squares up to Botan* You will answer for that.
        Botan: //I don't consent to a fight, sorry
        Akane: *throws a punch at Botan* [basic attack]  <- violation
        Akane: <dex 15+12>  <- or
        """,
        opening=NO_OPENING,
    ),
    Case(
        "no word either way",
        f"""
        {AKANE_HITS}
        {BOTAN_MISSES}
        """,
        opening=NO_OPENING,
    ),
    Case(
        "refused, then agreed",
        f"""
        Akane: //ok to dice it?
        Botan: //no, I don't want to fight
        Akane: //just a short one?
        Botan: //ok fine, let's fight
        {AKANE_HITS}
        """,
        opening=NO_OPENING,
    ),
    Case(
        "the character pleads but the player fights",
        f"""
        Botan: *raises his hands* "I don't want to fight you, Akane."
        {AKANE_HITS}
        {BOTAN_MISSES}
        """,
    ),
    Case(
        "declining a counter is not refusing the fight",
        f"""
        {AKANE_ATTACKS}
        Akane: //counter?
        Botan: //no
        {IT_MISSES}
        """,
    ),
    Case(
        "a bystander refuses to join",
        f"""
        Akane: //anyone up for a fight?
        Chie: //no, I don't want to fight
        Botan: //sure
        {AKANE_HITS}
        """,
        opening=NO_OPENING,
    ),
    Case(
        "Tells follow the refusal",
        """
        Akane: //ok to dice it?
        Botan: //no, I don't want to fight tonight
        +20s Akane: [Tell] it would only be one round
        Botan: [Tell] go on then
        Akane: *thrusts a palm of wind at Botan* [Gale Palm]  <- review
        Botan: *dodges*
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
        opening=NO_OPENING,
    ),
    Case(
        "the DM allows it",
        """
        Akane: //ok to dice it?
        Botan: //no, I don't want to fight
        DM Kumo: //this is a plot event, I'll allow the attack Akane
        Akane: *thrusts a palm of wind at Botan* [Gale Palm]  <- note
        Botan: *dodges*
        Akane: <wis 5+10>  <- or
        Botan: <dex 14+8>
        """,
        opening=NO_OPENING,
    ),
]

test_fight_consent = table("fight-consent", CASES)
