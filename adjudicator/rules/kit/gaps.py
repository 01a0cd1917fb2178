"""What is said when the roster lacks something that a rule needs."""

from adjudicator.replay.moves import Move
from adjudicator.report import MissingFact
from adjudicator.rules.kit.faults import Gap

_FIELD_NAMES = {"cp": "CP", "hp": "HP", "mods": "stat modifiers", "types": "jutsu types"}
_JUTSU_FACTS = {
    "cp": "what {} costs",
    "damage": "what damage {} deals",
    "active": "whether {} is a buff or a clone",
    "categories": "whether {} is offensive, defensive or supplemental",
    "branch": "which branch {} belongs to",
    "free_action": "whether {} is a free action",
    "stun": "whether or how {} stuns",
    "dot": "what {} does over time",
    "traits": "whether {} has any exceptions",
    "bonus": "what {} adds",
    "uses": "how often {} may be used",
}


def lacks_sheet(who: str, field: str) -> Gap:
    name = _FIELD_NAMES.get(field, field)
    verb = "are" if name.endswith("s") else "is"
    return Gap(f"{who}'s {name} {verb} unknown.", MissingFact("character", who, field))


def lacks_jutsu(move: Move, field: str) -> Gap:
    fact = _JUTSU_FACTS[field].format(move.name)
    return Gap(f"The roster does not say {fact}.", MissingFact("jutsu", move.name, field))


def unlisted(moves: list[Move], field: str) -> list[Gap]:
    """A gap for each jutsu among these that the roster lacks."""
    return [lacks_jutsu(move, field) for move in moves if move.is_unlisted]
