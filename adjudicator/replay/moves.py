"""What the players did, linked: a move with its declaration, rolls, stated totals and damage."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.rosters.model import Ability, Jutsu
from parser.language.sums import Sum
from parser.language.tags import Named
from parser.messages import Roll, Term

Kind = Literal[
    # Actions
    "attack", "support", "stack", "skip", "hide", "escape", "search", "stun-check",
    # Answers to someone else's action
    "defense", "counter", "cover", "stop", "spot",
]  # fmt: skip
STRIKES = ("attack", "counter", "stop")
GUARDS = ("defense", "cover")


class Use(Struct, eq=False):
    """A jutsu or an ability, as one message names it."""

    name: str
    event: Event
    named: Named
    jutsu: Jutsu | None = None
    ability: Ability | None = None
    # False where the words might mean another jutsu, or none.
    sure: bool = True
    # Its cost in the roster.
    listed_cost: int | None = None


class Tally(Struct, eq=False):
    """What a player says that a roll, or its damage, comes to."""

    event: Event
    total: int
    sum: Sum
    # What they say was added to the dice as printed.
    terms: list[Term] = []
    # What those parts add up to, where they gave both parts and a total.
    parts: int | None = None
    # What they multiplied for a crit, where that can be told.
    before_crit: int | None = None
    sure: bool = True


class Throw(Struct, eq=False):
    """One d20."""

    event: Event
    roll: Roll
    # "tie" is a reroll that both sides make, "again" one that only this side does.
    role: Literal["first", "tie", "again", "fixed"] = "first"
    tallies: list[Tally] = []
    # The total as someone else gave it.
    heard: int | None = None

    @property
    def natural(self) -> int:
        return next((die.value for die in self.roll.dice if die.kept), self.roll.dice[0].value)

    @property
    def total(self) -> int:
        if self.tallies:
            return self.tallies[-1].total
        return self.roll.total if self.heard is None else self.heard

    @property
    def complete(self) -> bool:
        """Whether its bonuses are known to be in. A bag prints none, and a bot only those typed."""
        return bool(self.tallies) or self.heard is not None or bool(self.roll.terms)


class Damage(Struct, eq=False):
    """The damage or healing of one move."""

    rolls: list[Event] = []
    tallies: list[Tally] = []
    # The amount as the target gave it.
    taken: Tally | None = None
    # Rolls that a later one took the place of.
    replaced: list[Event] = []

    @property
    def rolled(self) -> int:
        return sum(event.roll.total for event in self.rolls if event.roll)

    @property
    def events(self) -> list[Event]:
        return sorted({*self.rolls, *(tally.event for tally in self.tallies)}, key=lambda event: event.index)


class Verdict(Struct, eq=False):
    """A player's word on how an attack came out."""

    event: Event
    hit: bool


class Move(Struct, eq=False):
    actor: str
    kind: Kind
    # The declaration, or the emote or roll that stands for one.
    event: Event
    use: Use | None = None
    basic: bool = False
    called_free: bool = False
    # Every message of its emote, where that was split or said again.
    emotes: list[Event] = []
    targets: list[str] = []
    throws: list[Throw] = []
    # A bonus stated before the roll.
    announced: tuple[Event, Sum] | None = None
    damage: Damage | None = None
    answers: list[Move] = []
    against: Move | None = None
    # For a cover or counter made on someone else's behalf.
    for_ally: str | None = None
    # Each person's first emote after this move was declared, and their word on countering it.
    reactions: dict[str, Event] = {}
    asked_counter: Event | None = None
    declined_counter: dict[str, Event] = {}
    announced_counter: dict[str, Event] = {}
    verdicts: list[Verdict] = []
    # Talk while this move was the latest.
    remarks: list[Event] = []
    replaces: Move | None = None
    withdrawn: Event | None = None
    named_late: bool = False
    # One more roll of an area attack, not another action.
    repeat: bool = False
    # Why this reading may be wrong.
    doubt: str | None = None

    @property
    def jutsu(self) -> Jutsu | None:
        return self.use.jutsu if self.use else None

    @property
    def name(self) -> str:
        if self.use:
            return self.use.name
        return {"attack": "a basic attack" if self.basic else "an attack", "defense": "a plain defense"}.get(
            self.kind, f"a {self.kind}"
        )

    @property
    def free(self) -> bool:
        return self.called_free or (self.jutsu is not None and self.jutsu.free_action)

    @property
    def switches_on(self) -> bool:
        """An Active ability. The rulebooks put no price on it."""
        return self.use is not None and self.use.ability is not None

    @property
    def throw(self) -> Throw | None:
        """The roll that stands for this move: its first, unless that had the wrong stat and was redone."""
        for throw in self.throws[:0:-1]:
            if throw.role == "fixed":
                return throw
        return self.throws[0] if self.throws else None

    @property
    def root(self) -> Move:
        return self.against or self

    @property
    def listed_cost(self) -> int | None:
        return self.use.listed_cost if self.use else None

    @property
    def described(self) -> bool:
        """Whether the roster says enough of its jutsu that what it leaves out can be taken not to be so."""
        return self.jutsu is not None and bool(self.jutsu.categories) and not self.jutsu.unread

    @property
    def stun_claim(self) -> Event | None:
        """The attacker's word that this move stuns. To name a DC is to say so."""
        for event in self.root.remarks:
            if event.who != self.actor:
                continue
            stuns = "stun" in event.said.said and any(
                "stun" in one.cues
                and not (one.question or one.musing)
                and one.cues.keys().isdisjoint(("expire", "freed", "drop"))
                for one in event.said.clauses
            )
            if stuns or any(one.unit == "dc" for one in event.said.sums):
                return event
        return None

    def has_trait(self, trait: str) -> bool:
        return self.jutsu is not None and trait in self.jutsu.traits

    def answer_of(self, who: str) -> Move | None:
        return next((answer for answer in reversed(self.answers) if answer.actor == who), None)

    def remarked(self, cue: str, by: str | None = None) -> Event | None:
        """The first message about this move that states the cue."""
        for event in self.root.remarks:
            if cue in event.said.said and by in (None, event.who):
                return event
        return None


class Statement(Struct, eq=False):
    """A number about a combatant rather than a roll. `unit` is empty where only context can tell."""

    event: Event
    about: str
    unit: str
    sum: Sum
    # The latest action when it was made.
    during: Move | None
