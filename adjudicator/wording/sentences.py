"""Facts in a DM's words: listed beside a message, named as a guess, and as the question that settles one."""

from collections.abc import Mapping

from adjudicator.replay.moves import Move
from adjudicator.scoresheet import (
    Claimed,
    Damage,
    Declared,
    Ended,
    Fact,
    Figure,
    InitiativeRolled,
    Lasts,
    MoveFact,
    Named,
    Narrated,
    Rolled,
    Said,
    Stated,
    Total,
    Unread,
)
from adjudicator.wording.labels import TITLES, label_of

_FIGURES = {
    "figure:total": "total",
    "figure:damage": "damage",
    "figure:tick": "tick",
    "figure:paid": "CP cost",
}
_UNREAD = {
    "roll": "A roll that fits no action",
    "accident": "A roll that seems to be an accident",
    "emote": "An emote that may be a move",
    "name": "Words that may name a jutsu",
    "remark": "A remark that was not understood",
    "number": "A number that was not understood",
    "tell": "A Tell",
}
_ENDS = {
    "knock-out": "is knocked out",
    "surrender": "gives up",
    "won": "has won",
    "stopped": "stops the fight",
}
_ACTS = {
    "asks": "asks a question",
    "allows": "allows it",
    "amends": "owns up to a slip",
    "retracts": "takes it back",
    "cedes": "hands the turn over",
    "remarks": "makes a remark",
    "sheet-changed": "says that their sheet has changed",
}
_CLAIMS = {
    "miss": "missed",
    "hit": "hit",
    "tie": "tied",
    "crit": "was a crit",
    "passed": "passed",
    "failed": "failed",
    "stunned": "stunned",
    "freed": "freed them",
    "hidden": "hid them",
    "left": "got them away",
    "unpaid": "cost nothing",
    "follow-up": "is a follow-up",
    "stack-spent": "spent a stack",
    "counter-asked": "may be countered",
    "counter-declined": "will not be countered",
    "counter-announced": "will be countered",
}


def statement(fact: Fact, moves: Mapping[int, Move]) -> str:
    match fact:
        case MoveFact():
            return _of_a_move(fact, moves[fact.move])
        case Stated():
            return f"{fact.about}'s {_gauge(fact)} is {fact.value}"
        case InitiativeRolled():
            return f"{fact.who} rolls {fact.value} for initiative"
        case Said():
            about = f" ({', '.join(sorted(fact.topics))})" if 0 < len(fact.topics) < 4 else ""
            return f"{fact.who} {_ACTS.get(fact.act, fact.act)}{about}"
        case Ended():
            return f"{fact.about or fact.who} {_ENDS[fact.how]}"
        case Unread():
            return _UNREAD[fact.what]
    return ""


def _of_a_move(fact: MoveFact, move: Move) -> str:
    match fact:
        case Declared():
            against = f", against {move.against.title}" if move.against else ""
            return f"{move.actor}: {_doing(fact)}{against}{' (withdrawn)' * fact.void}"
        case Named():
            return f"{move.actor} uses {fact.name}"
        case Rolled(role="damage" | "redone"):
            return f"{fact.value} is the damage roll of {move.title}"
        case Rolled():
            return f"{fact.value} is {'the' if fact.role == 'first' else 'a further'} roll for {move.title}"
        case Figure():
            return f"{fact.value} is the {_figure(fact, move)} of {move.title}"
        case Claimed():
            return f"{fact.who} says that {move.title} {_claim(fact)}"
        case Narrated():
            return "The emote goes on after the jutsu's name"
    return f"{fact.who} says how {move.title} is resisted"


def guess(fact: Fact, moves: Mapping[int, Move]) -> str:
    line = f"line {fact.place.line}"
    if isinstance(fact, Stated):
        return f"the {fact.value} on {line} is {fact.about}'s {_gauge(fact)}"
    if not isinstance(fact, MoveFact):
        return f"{fact.who} meant {line} that way"
    move = moves[fact.move]
    match fact:
        case Named():
            return f'"{fact.written}" on {line} means {fact.name if move.jutsu else "a jutsu"}'
        case Declared():
            swapped = " in place of the last" if move.replaces else ""
            return f"{line} is {move.actor}'s {move.kind.replace('-', ' ')}{swapped}"
        case Rolled():
            return f"the roll on {line} is {'a second one ' * (fact.role == 'again')}for {move.name}"
        case Claimed():
            return f"{fact.who} claims on {line} that {move.name} {_claim(fact)}"
        case Figure():
            return f"the {fact.value} on {line} is the {_figure(fact, move)} of {move.title}"
    return f"what follows the name on {line} is narration"


def question(fact: Fact, moves: Mapping[int, Move]) -> str:
    """Yes means that the fact is as it was read, or for what was left unread, that it is nothing."""
    line = f"line {fact.place.line}"
    if isinstance(fact, Stated):
        whose = "their" if fact.about == fact.who else f"{fact.about}'s"
        return f"Is {fact.who}'s {fact.value} {whose} {_gauge(fact)}?"
    if isinstance(fact, Unread):
        return f"Is {line} no more than talk, with no bearing on this?"
    if not isinstance(fact, MoveFact):
        return f"Is this what {line} means: {statement(fact, moves)}?"
    move = moves[fact.move]
    match fact:
        case Total() | Damage() if fact.who == move.actor and move.kind != "support":
            return f"Is {fact.who}'s {fact.value} their {move.kind} {_figure(fact, move)}?"
        case Figure():
            return f"Is {fact.who}'s {fact.value} the {_figure(fact, move)} of {move.title}?"
        case Declared():
            return f"Is {line} {move.actor}'s move: {_doing(fact)}?"
        case Named():
            return f'Does "{fact.written}" on {line} mean {fact.name if move.jutsu else "a jutsu"}?'
        case Rolled():
            return f"Is the roll on {line} {'a further one ' * (fact.role == 'again')}for {move.title}?"
        case Claimed():
            return f"Does {fact.who} say on {line} that {move.title} {_claim(fact)}?"
        case Narrated():
            return f"Is what follows the jutsu's name on {line} more of the emote?"
    return f"Is this what {line} means: {statement(fact, moves)}?"


def _doing(fact: Declared) -> str:
    return TITLES.get(label_of(fact), fact.kind).lower()


def _figure(fact: Figure, move: Move) -> str:
    if isinstance(fact, Lasts):
        return f"rounds of {'damage over time' if fact.effect == 'dot' else fact.effect}"
    heals = type(fact) is Damage and move.kind == "support"
    return "healing" if heals else _FIGURES[label_of(fact)]


def _gauge(fact: Stated) -> str:
    return fact.what.upper() if fact.what in ("hp", "cp") else fact.what


def _claim(fact: Claimed) -> str:
    return _CLAIMS.get(fact.claim, f"was {fact.claim}")
