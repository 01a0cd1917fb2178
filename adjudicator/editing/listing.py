"""The facts that were read from each message, for a DM to look over and edit."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from adjudicator.corrections import Correction
from adjudicator.editing.applying import edited
from adjudicator.reader.people.names import names_in
from adjudicator.reader.walk import read_fights
from adjudicator.replay.moves import FactsByType, Move, moves_of
from adjudicator.rosters.model import Roster
from adjudicator.rulesets.model import Ruleset
from adjudicator.scoresheet import Basis, Declared, Fact, MoveFact, Named, Rolled
from adjudicator.wording.labels import habit_of, label_of
from adjudicator.wording.sentences import statement
from parser.messages import Message


@dataclass(frozen=True)
class Action:
    message: str
    span: tuple[int, int]
    line: int
    title: str
    is_answer: bool


@dataclass(frozen=True)
class Listed:
    label: str
    span: tuple[int, int]
    words: str
    basis: Basis
    # Whose habit it could be.
    habit_of: str | None
    # Its details, as a DM would write them.
    value: int | None
    action: Action | None
    fighter: str
    jutsu: str


@dataclass
class Margin:
    """What stands beside one message of a fight, and what a new fact there could be about."""

    speaker: str
    fighters: tuple[str, ...]
    actions: list[Action]
    facts: list[Listed] = field(default_factory=list)


def margins(
    messages: Sequence[Message], roster: Roster, ruleset: Ruleset, corrections: Sequence[Correction]
) -> dict[str, Margin]:
    """By message key."""
    names = names_in(roster, corrections)
    found: dict[str, Margin] = {}
    for read in edited(read_fights(messages, names, ruleset.options, corrections), names, corrections):
        moves = moves_of(FactsByType(read.scoresheet), names.sheets)
        actions = sorted(map(_action, moves.values()), key=lambda action: action.line)
        for line in read.lines:
            found.setdefault(line.message.key, Margin(line.who, read.scoresheet.fighters, actions))
        for fact in read.scoresheet.facts:
            if label_of(fact) and (listed := _listed(fact, moves)) not in found[fact.place.key].facts:
                found[fact.place.key].facts.append(listed)
    return found


def _action(move: Move) -> Action:
    place = move.declared.place
    return Action(place.key, move.declared.span, place.line, move.title, move.against is not None)


def _listed(fact: Fact, moves: dict[int, Move]) -> Listed:
    move = moves[fact.move] if isinstance(fact, MoveFact) else None
    about = move.against if move and isinstance(fact, Declared) else move
    fighter = getattr(fact, "actor", None) or getattr(fact, "about", None)
    return Listed(
        label=label_of(fact),
        span=fact.span,
        words=statement(fact, moves),
        basis=fact.basis,
        habit_of=fact.who if habit_of(fact) else None,
        value=fact.natural if isinstance(fact, Rolled) else getattr(fact, "value", None),
        action=_action(about) if about else None,
        fighter=fighter if isinstance(fighter, str) else fact.who,
        jutsu=fact.name if isinstance(fact, Named) else "",
    )
