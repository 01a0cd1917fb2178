"""What each kind of fact is called in a correction. The labels are stored, so they never change."""

from adjudicator.scoresheet import (
    Claimed,
    Damage,
    Declared,
    Ended,
    Fact,
    InitiativeRolled,
    Lasts,
    Named,
    Narrated,
    Paid,
    Resisted,
    Rolled,
    Said,
    Stated,
    Ticked,
    Total,
    Unread,
)

_PLAIN: dict[type, str] = {
    Total: "figure:total",
    Damage: "figure:damage",
    Ticked: "figure:tick",
    Paid: "figure:paid",
    Named: "jutsu",
    Narrated: "narrated",
    Resisted: "resisted",
    InitiativeRolled: "initiative-roll",
}

# What a DM may write, in groups that need the same details.
CHOICES: dict[str, dict[str, str]] = {
    "A number on a move": {
        "figure:total": "The total of its roll",
        "figure:damage": "Its damage or healing",
        "figure:tick": "One tick of its lasting effect",
        "figure:paid": "The CP paid for it",
        "figure:stun": "Its rounds of stun",
        "figure:dot": "Its rounds of damage over time",
        "figure:penalty": "Its rounds of penalty",
        "roll:d20": "Its d20, as the die fell",
    },
    "A fighter's number": {
        "stated:hp": "HP left",
        "stated:cp": "CP left",
        "stated:initiative": "Initiative",
        "stated:level": "Level",
    },
    "A move": {
        "move:attack": "An attack",
        "move:basic": "A basic attack",
        "move:support": "A supporting move",
        "move:free": "A free action",
        "move:stack": "Stacking the turn",
        "move:skip": "Letting the turn go by",
        "move:hide": "Hiding",
        "move:search": "Searching",
        "move:escape": "Escaping",
        "move:stun-check": "Trying to break a stun",
    },
    "An answer to a move": {
        "answer:defense": "A defense",
        "answer:counter": "A counter",
        "answer:cover": "Defending an ally",
        "answer:stop": "Stopping an escape",
        "answer:spot": "Looking for someone who hides",
    },
    "Said of a move": {
        "jutsu": "The name of its jutsu",
        "claim:hit": "It hit",
        "claim:miss": "It missed",
        "claim:tie": "It tied",
        "claim:crit": "It was a crit",
        "claim:stunned": "It stunned",
        "claim:passed": "The check passed",
        "claim:failed": "The check failed",
    },
    "Talk": {
        "said:agrees": "Agreeing",
        "said:refuses": "Refusing",
        "said:allows": "A DM allowing it",
        "said:retracts": "Taking it back",
    },
    "The end": {
        "ended:knock-out": "A fighter is knocked out",
        "ended:surrender": "A fighter gives up",
        "ended:won": "A fighter has won",
    },
}
TITLES = {label: title for group in CHOICES.values() for label, title in group.items()}
# What a player's lone numbers may be.
_HABITS = {
    "figure:total": "the total of a roll",
    "figure:damage": "damage or healing",
    "figure:tick": "a tick",
    "figure:paid": "the CP paid",
    "stated:hp": "the HP left",
    "stated:cp": "the CP left",
}


def fact_title(label: str) -> str:
    return TITLES.get(label, label.replace(":", ": ")).replace("Its ", "A move’s ")


def habit_title(label: str) -> str:
    return _HABITS.get(label, fact_title(label).lower())


def needs(label: str) -> tuple[str, ...]:
    """Which of a written fact's details it cannot do without."""
    return {
        "figure": ("value", "move"),
        "roll": ("value", "move"),
        "stated": ("value", "fighter"),
        "move": ("fighter",),
        "answer": ("fighter", "move"),
        "jutsu": ("jutsu", "move"),
        "claim": ("move",),
        "ended": ("fighter",),
    }.get(label.partition(":")[0], ())


def label_of(fact: Fact) -> str:
    """Empty for the reader's own notes, which a DM neither sees nor edits."""
    match fact:
        case Declared(against=None):
            special = "basic" if fact.basic else "free" if fact.free and fact.kind == "support" else None
            return f"move:{special or fact.kind}"
        case Declared():
            return f"answer:{fact.kind}"
        case Rolled():
            return "roll:dice" if fact.role in ("damage", "redone") else "roll:d20"
        case Lasts():
            return f"figure:{fact.effect}"
        case Claimed():
            return f"claim:{fact.claim}"
        case Stated():
            return f"stated:{fact.what}"
        case Said():
            return f"said:{fact.act}"
        case Ended():
            return f"ended:{fact.how}"
        case Unread():
            return f"unread:{fact.what}"
    return _PLAIN.get(type(fact), "")


def habit_of(fact: Fact) -> str | None:
    """What a number with no words around it was taken for: the one thing that a player does by habit."""
    lone = isinstance(fact, Total | Damage | Paid | Stated) and fact.lone
    return label_of(fact) if lone else None
