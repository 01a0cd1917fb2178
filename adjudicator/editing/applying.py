"""Applies a DM's edits to a fight that has been read. An edit that no longer fits anything does nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from adjudicator.corrections import Confirm, Correction, FactEdit, Habit, Strike, Write
from adjudicator.editing.writing import written
from adjudicator.reader.people.names import Names
from adjudicator.reader.walk import Read
from adjudicator.scoresheet import Declared, Fact, Figure, MoveFact, Named, Rolled, Total, Unread
from adjudicator.wording.labels import habit_of, label_of

# What a fact that a DM has written explains, of what the reader left unread in the same message.
_EXPLAINS = {
    "figure": "number",
    "stated": "number",
    "roll": "roll",
    "move": "emote",
    "answer": "emote",
    "jutsu": "name",
}


def edited(reads: Iterator[Read], names: Names, corrections: Sequence[Correction]) -> Iterator[Read]:
    habits = {(one.who, one.fact): one.holds for one in corrections if isinstance(one, Habit)}
    edits = [one for one in corrections if isinstance(one, FactEdit)]
    for read in reads:
        if not (habits or edits):
            yield read
            continue
        facts = list(read.scoresheet.facts)
        for edit in edits:
            facts = _whole(_applied(edit, facts, read, names))
        # A DM's word on one message goes before the player's habit.
        facts = [fact for one in facts if (fact := _by_habit(one, habits))]
        moves = [one for one in facts if isinstance(one, Declared)]
        if moves:
            added = (one.actor for one in moves if one.basis == "confirmed")
            fighters = tuple(dict.fromkeys((*read.scoresheet.fighters, *added)))
            in_order = tuple(sorted(facts, key=lambda fact: fact.index))
            yield read._replace(scoresheet=replace(read.scoresheet, facts=in_order, fighters=fighters))


def _by_habit(fact: Fact, habits: dict[tuple[str, str], bool]) -> Fact | None:
    holds = None if fact.hard else habits.get((fact.who, habit_of(fact) or ""))
    return fact if holds is None else replace(fact, basis="confirmed") if holds else None


def _applied(edit: FactEdit, facts: list[Fact], read: Read, names: Names) -> list[Fact]:
    meant = [
        one
        for one in facts
        if (one.place.key, one.span) == (edit.message, edit.span) and label_of(one) == edit.fact
    ]
    match edit:
        case Confirm():
            return [replace(one, basis="confirmed") if one in meant else one for one in facts]
        case Strike():
            return [one for one in facts if one not in meant]
        case Write() if new := written(edit, next(iter(meant), None), facts, read, names):
            explained = _EXPLAINS.get(edit.becomes.partition(":")[0], "remark")
            kept = [one for one in facts if one not in meant and not _gives_way(one, new, explained)]
            return sorted([*kept, new], key=lambda fact: fact.index)
    return facts


def _gives_way(old: Fact, new: Fact, explained: str) -> bool:
    if isinstance(old, Unread):
        return old.place.key == new.place.key and old.what == explained
    if not (isinstance(old, MoveFact) and isinstance(new, MoveFact) and old.move == new.move):
        return False
    if isinstance(old, Total) and isinstance(new, Total) and old.throw != new.throw:
        return False
    rival = isinstance(old, Figure) and not old.hard and old.who == new.who
    return label_of(old) == label_of(new) and (rival or isinstance(old, Named))


def _whole(facts: list[Fact]) -> list[Fact]:
    """Without whatever hung on a move or a die that is gone."""
    declared = [one for one in facts if isinstance(one, Declared)]
    actions = {one.move for one in declared if one.against is None}
    moves = actions | {one.move for one in declared if one.against in actions}
    throws = Counter(one.move for one in facts if isinstance(one, Rolled) and label_of(one) == "roll:d20")
    return [fact for one in facts if (fact := _what_is_left(one, moves, throws))]


def _what_is_left(fact: Fact, moves: set[int], throws: Counter[int]) -> Fact | None:
    match fact:
        case Rolled() if fact.move not in moves:
            return Unread(place=fact.place, span=fact.span, who=fact.who, basis="inferred", what="roll")
        case MoveFact() if fact.move not in moves:
            return None
        case Total() if fact.throw >= throws[fact.move]:
            return None
        case Declared():
            lost = {
                link: None for link in ("replaces", "beside") if getattr(fact, link) not in (None, *moves)
            }
            return replace(fact, **lost) if lost else fact
    return fact
