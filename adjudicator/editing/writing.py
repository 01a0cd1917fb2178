"""Makes the fact that a DM has written beside a message."""

from typing import Any, cast, get_args

from msgspec.structs import replace

from adjudicator.corrections import Write
from adjudicator.reader.people.names import Names
from adjudicator.reader.walk import Read
from adjudicator.scoresheet import (
    Claimed,
    Damage,
    Declared,
    Ended,
    Fact,
    Figure,
    Kind,
    Lasts,
    Named,
    Paid,
    Rolled,
    Said,
    Stated,
    Ticked,
    Topic,
    Total,
)
from adjudicator.wording.labels import TITLES, label_of
from parser.messages import Die

_FIGURES: dict[str, type[Figure]] = {"damage": Damage, "tick": Ticked, "paid": Paid}
_SPECIAL_KINDS = {"basic": "attack", "free": "support"}
# The fields that every fact has, and for a fact about a move, its number.
Origin = dict[str, Any]


def written(edit: Write, old: Fact | None, facts: list[Fact], read: Read, names: Names) -> Fact | None:
    """None if its message, or the move or fighter that it is about, is not in this fight."""
    lines = [line for line in read.lines if line.message.key == edit.message]
    if not lines or edit.becomes not in TITLES:
        return None
    place, who = (old.place, old.who) if old else (lines[-1].place, lines[-1].who)
    origin: Origin = {"place": place, "span": edit.span, "who": who, "basis": "confirmed"}
    # The label's second half is one of the scoresheet's own words, as CHOICES has it.
    group, _, word = cast("tuple[str, str, Any]", edit.becomes.partition(":"))
    moves = [one for one in facts if isinstance(one, Declared)]
    action = _action_meant(edit, moves, old)
    fighter = edit.fighter if edit.fighter in (*read.scoresheet.fighters, who) else None
    match group:
        case "said":
            return Said(**origin, act=word, topics=_topics(old))
        case "stated" if fighter:
            return Stated(**origin, about=fighter, what=word, value=edit.value)
        case "ended" if fighter:
            return Ended(**origin, how=word, about=fighter)
        case "move" if fighter:
            return _move(origin, word, fighter, None, old, moves, names)
        case "answer" if fighter and action:
            return _move(origin, word, fighter, action, old, moves, names)
        case "figure" | "roll" | "claim" | "jutsu" if action:
            return _about_a_move(edit, origin | {"move": action.move}, word, old, facts, names)
    return None


def _action_meant(edit: Write, moves: list[Declared], old: Fact | None) -> Declared | None:
    """A fact cannot be about the very move that it takes the place of."""
    meant = next((one for one in moves if (one.place.key, one.span) == (edit.action, edit.action_span)), None)
    return None if meant is old else meant


def _topics(old: Fact | None) -> frozenset[Topic]:
    """Talk that was on no known matter may answer any request in the fight."""
    return old.topics if isinstance(old, Said) and old.topics else frozenset(get_args(Topic)) - {"fight"}


def _move(
    origin: Origin,
    word: str,
    actor: str,
    answered: Declared | None,
    old: Fact | None,
    moves: list[Declared],
    names: Names,
) -> Declared | None:
    own = (one.player for one in moves if one.actor == actor)
    details: dict[str, Any] = {
        "actor": actor,
        "player": next(own, names.sheets.owner(actor) or actor),
        "kind": cast("Kind", _SPECIAL_KINDS.get(word, word)),
        "against": answered and (answered.move if answered.against is None else answered.against),
        "free": word == "free",
        "basic": word == "basic",
    }
    if isinstance(old, Declared):
        return (
            None if details["against"] == old.move else replace(old, basis="confirmed", void=False, **details)
        )
    number = max((one.move for one in moves), default=0) + 1
    return Declared(**origin, **details, move=number, emotes=(origin["place"],))


def _about_a_move(
    edit: Write, origin: Origin, word: Any, old: Fact | None, facts: list[Fact], names: Names
) -> Fact | None:
    rolls = [
        one for one in facts if isinstance(one, Rolled) and one.move == origin["move"] and one is not old
    ]
    throws = [one for one in rolls if label_of(one) == "roll:d20"]
    earlier = sum(one.index <= origin["place"].index for one in throws)
    if edit.becomes == "jutsu":
        return Named(**origin, name=names.listed(edit.jutsu), written=edit.jutsu)
    if edit.becomes.startswith("claim:"):
        return Claimed(**origin, claim=word)
    if word == "d20":
        return _d20(origin, edit.value, old, earlier)
    if word == "total":
        return Total(**origin, value=edit.value, throw=max(earlier - 1, 0)) if throws else None
    if word in _FIGURES:
        if isinstance(old, Damage) and label_of(old) == edit.becomes and old.move == origin["move"]:
            origin |= {"victim": old.victim, "multiplied": old.multiplied}
        return _FIGURES[word](**origin, value=edit.value)
    return Lasts(**origin, value=edit.value, effect=word)


def _d20(origin: Origin, face: int, old: Fact | None, earlier: int) -> Rolled:
    dice = (Die(20, face),)
    if not (isinstance(old, Rolled) and label_of(old) == "roll:d20"):
        return Rolled(**origin, role="again" if earlier else "first", dice=dice, value=face, source="hand")
    role = "first" if not earlier else "again" if old.role == "first" else old.role
    return replace(old, **origin, role=role, dice=dice, value=old.value - old.natural + face)
