"""Gathers a scoresheet's facts into the moves that they are about."""

from typing import cast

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


class Throw(Struct, eq=False):
    """A d20, with the totals that its player gave for it and those that others did."""

    rolled: Rolled
    totals: list[Total] = []
    echoes: list[Total] = []

    @property
    def last(self) -> Rolled | Total:
        return self.totals[-1] if self.totals else self.rolled

    @property
    def total(self) -> int:
        return self.last.value

    @property
    def natural(self) -> int:
        return self.rolled.natural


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
    abilities: tuple[Ability, ...]
    named: Named | None = None
    narrated: Narrated | None = None
    jutsu: Jutsu | None = None
    ability: Ability | None = None
    listed_cost: int | None = None
    against: "Move | None" = None
    replaces: "Move | None" = None
    answers: "list[Move]" = []
    throws: list[Throw] = []
    dice: list[Rolled] = []
    # Its damage as its player gave it, and as others did.
    damages: list[Damage] = []
    taken: list[Damage] = []
    ticks: list[Ticked] = []
    paid: list[Paid] = []
    lasts: list[Lasts] = []
    resisted: list[Resisted] = []
    claims: list[Claimed] = []

    @property
    def root(self) -> "Move":
        return self.against or self

    @property
    def exchange(self) -> "tuple[Move, ...]":
        """The action that it is or answers, and every answer to that."""
        root = self.against or self
        return (root, *root.answers)

    @property
    def deals(self) -> bool:
        """Whether its player rolled or gave damage for it."""
        return bool(self.dice or self.damages)

    @property
    def only_drains(self) -> bool:
        """Its entry takes CP, and no HP."""
        dot = self.jutsu.dot if self.jutsu and not self.jutsu.damage else None
        return dot is not None and dot.pool == "cp"

    @property
    def name(self) -> str:
        if self.named:
            return self.named.name
        return "a basic attack" if self.declared.basic else _UNNAMED.get(self.kind, f"a {self.kind}")

    @property
    def title(self) -> str:
        """Its name with whose it is."""
        return f"{self.actor}'s {self.name if self.named else self.name.partition(' ')[2]}"

    @property
    def facts(self) -> list[Fact]:
        """What shows that it was made, and with what."""
        return [self.declared, self.named] if self.named else [self.declared]

    @property
    def is_unlisted(self) -> bool:
        """It has a name, and the roster does not say what that does."""
        return self.named is not None and self.jutsu is None and self.ability is None

    @property
    def throw(self) -> Throw | None:
        return self.throws[0] if self.throws else None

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

    def gather(self, fact: MoveFact, sheets: Sheets) -> None:
        own = fact.who in (self.player, self.actor)
        match fact:
            case Named():
                self.named, self.listed_cost = fact, sheets.costs.get(fact.name)
                self.jutsu = sheets.jutsu.get(fact.name)
                self.free = self.declared.free or (self.jutsu is not None and self.jutsu.free_action)
                self.ability = None if fact.name in sheets.costs else sheets.ability(self.actor, fact.name)
            case Narrated():
                self.narrated = fact
            case Rolled(role="damage"):
                self.dice.append(fact)
            case Rolled(role="redone"):
                self.dice = [fact]
            case Rolled():
                self.throws.append(Throw(fact))
            case Total():
                throw = self.throws[fact.throw]
                (throw.totals if own else throw.echoes).append(fact)
            case Ticked():
                self.ticks.append(fact)
            case Damage():
                (self.damages if own else self.taken).append(fact)
            case Paid():
                self.paid.append(fact)
            case Lasts():
                self.lasts.append(fact)
            case Resisted():
                self.resisted.append(fact)
            case Claimed():
                self.claims.append(fact)


_UNNAMED = {
    "attack": "an attack",
    "escape": "an escape",
    "defense": "a plain defense",
    "stun-check": "a stun check",
}


def moves_of(scoresheet: Scoresheet, sheets: Sheets) -> dict[int, Move]:
    """By their numbers, in the order in which they were read."""
    moves: dict[int, Move] = {}
    declared = [one for one in scoresheet.facts if isinstance(one, Declared)]
    for one in sorted(declared, key=lambda one: one.move):
        sheet = sheets.characters.get(one.actor)
        made = (one.index, one.kind, one.actor, one.player, one.void, one.free)
        moves[one.move] = Move(one, *made, sheet, sheet.abilities if sheet else ())
    # A bonus may be given before the roll that it is for.
    for fact in sorted(scoresheet.facts, key=lambda fact: isinstance(fact, Total)):
        if isinstance(fact, MoveFact) and not isinstance(fact, Declared):
            moves[fact.move].gather(fact, sheets)
    for move in moves.values():
        if move.declared.against is not None:
            move.against = moves[move.declared.against]
            move.against.answers.append(move)
        if move.declared.replaces is not None:
            move.replaces = moves[move.declared.replaces]
    return moves
