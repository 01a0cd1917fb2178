"""Gathers a scoresheet's facts into the moves that they are about."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from operator import attrgetter
from typing import Any, TypeVar, cast

from msgspec import Struct

from adjudicator.rosters.index import Sheets
from adjudicator.rosters.model import Ability, Character, Jutsu, Stat, Trait
from adjudicator.scoresheet import (
    Claim,
    Claimed,
    Damage,
    Declared,
    Effect,
    Fact,
    Kind,
    Lasts,
    MoveFact,
    Named,
    Narrated,
    Paid,
    Resisted,
    Rolled,
    Scoresheet,
    Ticked,
    Total,
)

OneFact = TypeVar("OneFact", bound=Fact)
_UNNAMED = {
    "attack": "an attack",
    "escape": "an escape",
    "defense": "a plain defense",
    "stun-check": "a stun check",
}

# The facts that a move only keeps a list of.
_GATHERED: tuple[tuple[type[MoveFact], str], ...] = (
    (Ticked, "ticks"), (Paid, "paid"), (Lasts, "lasts"), (Resisted, "resisted"), (Claimed, "claims"),
)  # fmt: skip


class FactsByType:
    def __init__(self, scoresheet: Scoresheet) -> None:
        self._facts: dict[type, list[Any]] = defaultdict(list)
        self._places: dict[type, list[int]] = defaultdict(list)
        for fact in scoresheet.facts:
            self._facts[type(fact)].append(fact)
            self._places[type(fact)].append(fact.place.index)

    def of(self, kind: type[OneFact], start: int = -1, end: int | None = None) -> list[OneFact]:
        """Those of one type, from one index to another, both included."""
        if not (places := self._places.get(kind)):
            return []
        last = None if end is None else bisect_right(places, end)
        return self._facts[kind][bisect_left(places, start) : last]


class Throw(Struct, eq=False, gc=False):
    """A d20, with the totals that its player gave for it and those that others did."""

    rolled: Rolled
    natural: int
    # Its player's last word on it, and that word's value.
    last: Rolled | Total
    total: int
    totals: list[Total] = []
    echoes: list[Total] = []


class Move(Struct, eq=False):
    declared: Declared
    index: int
    kind: Kind
    actor: str
    # Who answers for it: the actor, or a companion's owner.
    player: str
    void: bool
    free: bool
    sheet: Character | None
    name: str
    named: Named | None = None
    narrated: Narrated | None = None
    jutsu: Jutsu | None = None
    ability: Ability | None = None
    listed_cost: int | None = None
    # It has a name, and the roster does not say what that does.
    is_unlisted: bool = False
    against: "Move | None" = None
    replaces: "Move | None" = None
    answers: "list[Move]" = []
    # The action that it is or answers, and every answer to that.
    exchange: "tuple[Move, ...]" = ()
    throws: list[Throw] = []
    # The first of them.
    throw: Throw | None = None
    dice: list[Rolled] = []
    # Its damage as its player gave it, and as others did.
    damages: list[Damage] = []
    taken: list[Damage] = []
    # Whether its player rolled or gave damage for it.
    deals: bool = False
    ticks: list[Ticked] = []
    paid: list[Paid] = []
    lasts: list[Lasts] = []
    resisted: list[Resisted] = []
    claims: list[Claimed] = []

    @property
    def root(self) -> "Move":
        return self.against or self

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.sheet.abilities if self.sheet else ()

    @property
    def only_drains(self) -> bool:
        """Its entry takes CP, and no HP."""
        dot = self.jutsu.dot if self.jutsu and not self.jutsu.damage else None
        return dot is not None and dot.pool == "cp"

    @property
    def title(self) -> str:
        """Its name with whose it is."""
        return f"{self.actor}'s {self.name if self.named else self.name.partition(' ')[2]}"

    @property
    def facts(self) -> list[Fact]:
        """What shows that it was made, and with what."""
        return [self.declared, self.named] if self.named else [self.declared]

    def has_trait(self, trait: Trait) -> bool:
        return self.jutsu is not None and trait in self.jutsu.traits

    def claim(self, claim: Claim, who: str | None = None) -> Claimed | None:
        for one in self.claims:
            if one.claim == claim and who in (None, one.who):
                return one
        return None

    def rounds_said(self, effect: Effect) -> list[Lasts]:
        return [one for one in self.lasts if one.effect == effect]

    def listed_modifier(self, stat: str | None) -> int | None:
        return self.sheet.mods.get(cast("Stat", stat)) if self.sheet else None


def moves_of(facts: FactsByType, sheets: Sheets) -> dict[int, Move]:
    """By their numbers, in the order in which they were read."""
    moves: dict[int, Move] = {}
    for one in sorted(facts.of(Declared), key=attrgetter("move")):
        name = "a basic attack" if one.basic else _UNNAMED.get(one.kind) or f"a {one.kind}"
        made = (one.index, one.kind, one.actor, one.player, one.void, one.free)
        moves[one.move] = Move(one, *made, sheets.characters.get(one.actor), name)
    for named in facts.of(Named):
        _name(moves[named.move], named, sheets)
    for narrated in facts.of(Narrated):
        moves[narrated.move].narrated = narrated
    for kind, field in _GATHERED:
        for fact in facts.of(kind):
            getattr(moves[fact.move], field).append(fact)
    _give_numbers(moves, facts)
    _link(moves)
    return moves


def _name(move: Move, named: Named, sheets: Sheets) -> None:
    move.named, move.name, move.listed_cost = named, named.name, sheets.costs.get(named.name)
    move.jutsu = sheets.jutsu.get(named.name)
    move.free = move.declared.free or (move.jutsu is not None and move.jutsu.free_action)
    move.ability = None if named.name in sheets.costs else sheets.ability(move.actor, named.name)
    move.is_unlisted = move.jutsu is None and move.ability is None


def _give_numbers(moves: dict[int, Move], facts: FactsByType) -> None:
    for rolled in facts.of(Rolled):
        move = moves[rolled.move]
        if rolled.role == "damage":
            move.dice.append(rolled)
        elif rolled.role == "redone":
            move.dice = [rolled]
        else:
            move.throws.append(Throw(rolled, rolled.natural, rolled, rolled.value))
            move.throw = move.throws[0]
    for total in facts.of(Total):
        move = moves[total.move]
        throw = move.throws[total.throw]
        if total.who in (move.player, move.actor):
            throw.totals.append(total)
            throw.last, throw.total = total, total.value
        else:
            throw.echoes.append(total)
    for damage in facts.of(Damage):
        move = moves[damage.move]
        (move.damages if damage.who in (move.player, move.actor) else move.taken).append(damage)
    for move in moves.values():
        move.deals = bool(move.dice or move.damages)


def _link(moves: dict[int, Move]) -> None:
    for move in moves.values():
        if move.declared.against is not None:
            move.against = moves[move.declared.against]
            move.against.answers.append(move)
        if move.declared.replaces is not None:
            move.replaces = moves[move.declared.replaces]
    for move in moves.values():
        exchange = (move, *move.answers)
        for one in move.answers if move.against else exchange:
            one.exchange = exchange
