"""A move as it is read so far, with the name and the d20s that belong to it."""

from msgspec import Struct

from adjudicator.reader.lines.line import Line
from adjudicator.rosters.model import Ability, Category, Jutsu
from adjudicator.scoresheet import (
    GUARDS,
    STRIKES,
    Claim,
    Kind,
)
from parser.language.sums import Sum
from parser.language.tags import Named
from parser.messages import Roll

_ROLLED: tuple[Kind, ...] = (*STRIKES, *GUARDS, "hide", "escape", "search", "stun-check", "spot")


def categories(jutsu: Jutsu | None) -> tuple[Category, ...]:
    """Its own, or else what its effects suggest. Empty if there is no telling."""
    if jutsu is None or jutsu.categories:
        return jutsu.categories if jutsu else ()
    if jutsu.defense:
        return ("defensive",)
    if jutsu.damage or jutsu.dot or jutsu.stun or jutsu.penalty:
        return ("offensive",)
    return ("supplemental",) if jutsu.active or jutsu.heal else ()


class Use(Struct, eq=False):
    """A name in a message, and what it was taken for."""

    name: str
    named: Named
    line: Line
    sure: bool
    jutsu: Jutsu | None = None
    ability: Ability | None = None
    kinds: tuple[Category, ...] = ()
    # It ticks, by its entry.
    lasting: bool = False

    def __post_init__(self) -> None:
        if jutsu := self.jutsu:
            self.kinds, self.lasting = categories(jutsu), bool(jutsu.dot or (jutsu.heal and jutsu.rounds))

    @property
    def free(self) -> bool:
        return self.named.free or (self.jutsu is not None and self.jutsu.free_action)


class Throw(Struct, eq=False):
    line: Line
    roll: Roll
    total: int
    # Its player has given a total for it.
    told: bool = False
    tie: bool = False
    natural: int = 0

    def __post_init__(self) -> None:
        for die in self.roll.dice:
            self.natural += die.value * die.kept


class Draft(Struct, eq=False):
    number: int
    line: Line
    actor: str
    # Who types and rolls for the actor.
    player: str
    kind: Kind
    sure: bool
    use: Use | None = None
    named_late: bool = False
    basic: bool = False
    free: bool = False
    against: "Draft | None" = None
    replaces: "Draft | None" = None
    beside: "Draft | None" = None
    targets: list[str] = []
    ally: str | None = None
    emotes: list[Line] = []
    answers: "list[Draft]" = []
    throws: list[Throw] = []
    dice: list[Line] = []
    # What those come to.
    rolled_damage: int = 0
    damage: int | None = None
    # Its player has given the damage, or said that it lasts.
    told: bool = False
    lingers: bool = False
    before_crit: int | None = None
    # A bonus that was given before the roll.
    announced: tuple[Line, Sum] | None = None
    # Each is listed under its speaker, and under None.
    claims: set[tuple[str | None, Claim]] = set()
    paid: bool = False
    # Withdrawn, or given up for another move. `Scene.withdraw` sets it.
    void: bool = False

    @property
    def root(self) -> "Draft":
        return self.against or self

    @property
    def jutsu(self) -> Jutsu | None:
        return self.use.jutsu if self.use else None

    @property
    def name(self) -> str:
        return self.use.name if self.use else ""

    @property
    def is_ability(self) -> bool:
        return self.use is not None and self.use.ability is not None

    @property
    def is_free(self) -> bool:
        return self.free or (self.jutsu is not None and self.jutsu.free_action)

    @property
    def is_main(self) -> bool:
        """Whether it takes up its player's turn."""
        return self.against is None and not self.is_free and not self.is_ability

    @property
    def is_area(self) -> bool:
        return (self.jutsu is not None and "area" in self.jutsu.traits) or "area" in self.line.shows

    @property
    def is_met(self) -> bool:
        """Whether somebody has rolled against it."""
        return any(one.throws for one in self.answers)

    @property
    def awaits_roll(self) -> bool:
        return self.kind in _ROLLED and not self.throws and not self.void

    @property
    def opponent(self) -> "Draft | None":
        """The move whose roll this one's is set against."""
        return self.against or next((one for one in reversed(self.answers) if one.throws), None)

    def claimed(self, claim: Claim, who: str | None = None) -> bool:
        return (who, claim) in self.claims

    def answer_of(self, who: str) -> "Draft | None":
        for one in reversed(self.answers):
            if one.actor == who and not one.void:
                return one
        return None
