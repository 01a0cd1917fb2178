"""The points that the rulebooks leave open, as questions that a DM can answer."""

from msgspec import Struct


class Choice(Struct, frozen=True):
    # The option's value in house rules.
    value: bool | str
    label: str
    example: str


class Reading(Struct, frozen=True):
    option: str
    question: str
    choices: tuple[Choice, ...]
    # The rulesets that leave this open.
    rulesets: tuple[str, ...] = ("elements", "narutoverse")


READINGS = (
    Reading(
        "total_cap_on_top",
        "Does the +10 cap include the +6 from abilities?",
        (
            Choice(False, "Yes, +10 in all", "+6 from abilities and +6 from a buff is +12: two too many."),
            Choice(True, "No, it comes on top", "+6 from abilities and +6 from a buff is legal, up to +16."),
        ),
        ("elements",),
    ),
    Reading(
        "damage_cap_cost",
        "Which CP cost sets the damage cap?",
        (
            Choice("listed", "The listed cost", "At level 20, an 8 CP jutsu paid at 5 allows +20 damage."),
            Choice("paid", "The cost paid", "At level 20, an 8 CP jutsu paid at 5 allows +14 damage."),
        ),
        ("elements",),
    ),
    Reading(
        "stack_once_per_fight",
        "How often may a character stack?",
        (
            Choice(False, "One stack at a time", "Kaito stacks, spends it, and may stack again later."),
            Choice(True, "Once per fight", "Kaito stacks, spends it, and may not stack again."),
        ),
    ),
    Reading(
        "counter_costs_turn",
        "Does a counter cost the next turn?",
        (
            Choice(False, "No", "Ren counters Kaito's attack, then takes her own turn."),
            Choice(True, "Yes, unless a stack is spent", "Ren counters, so Kaito acts again before her."),
        ),
        ("elements",),
    ),
    Reading(
        "any_stat_against_genjutsu",
        "Which stats may defend against genjutsu?",
        (
            Choice(True, "Any stat", "Ren may roll INT or WIS to see through an illusion."),
            Choice(False, "Only STR, CON or DEX", "Ren needs a defensive jutsu to roll INT or WIS."),
        ),
    ),
    Reading(
        "landing_counts_as_round",
        "Is the turn in which an effect lands its first round?",
        (
            Choice(True, "Yes", "A 3-round burn hurts when it lands and twice more."),
            Choice(False, "No", "A 3-round burn hurts when it lands and three times more."),
        ),
    ),
    Reading(
        "stun_costs_every_round",
        "How many turns does a stun take from its victim?",
        (
            Choice(True, "One for each round", "A 2-round stun costs Ren two turns."),
            Choice(False, "One fewer", "A 2-round stun costs Ren one turn."),
        ),
    ),
)
