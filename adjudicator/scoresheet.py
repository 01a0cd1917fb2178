"""What happened in one fight, as typed facts. Nothing after the reader sees more of a log than this."""

import math
from typing import Literal

from msgspec import Struct

from parser.messages import Die, RollSource

# Printed by a dice tool, said in so many words, set by a DM, or guessed. A guess alone never convicts.
Basis = Literal["printed", "stated", "confirmed", "inferred"]
Kind = Literal[
    "attack", "support", "stack", "skip", "hide", "escape", "search", "stun-check",
    "defense", "counter", "cover", "stop", "spot",
]  # fmt: skip
# "again" is a further d20 that no tie called for. "redone" is damage in place of dice that were taken back.
Purpose = Literal["first", "tie", "again", "damage", "redone"]
Gauge = Literal["hp", "cp"]
Effect = Literal["stun", "dot", "penalty"]
Claim = Literal[
    "hit", "miss", "tie", "crit", "passed", "failed", "stunned", "freed", "hidden", "left",
    "unpaid", "uncounterable", "dropped", "withdrawn", "follow-up", "stack-spent",
    "counter-asked", "counter-declined", "counter-announced",
]  # fmt: skip
# "amends" is an oops, and "remarks" only touches on its topics.
Act = Literal[
    "asks", "agrees", "refuses", "allows", "amends", "retracts", "cedes", "remarks", "sheet-changed"
]
Topic = Literal[
    "swap", "stack", "reroll", "counter", "free", "hide", "cap", "crit", "tick", "stun", "escape", "cover",
    "fight", "turn",
]  # fmt: skip

STRIKES: tuple[Kind, ...] = ("attack", "counter", "stop")
GUARDS: tuple[Kind, ...] = ("defense", "cover")


class Place(Struct, frozen=True, gc=False):
    """A message, or one roll in it. `index` gives the order of play."""

    index: int
    key: str
    line: int
    time: float | None
    time_step: int

    def seconds_since(self, earlier: "Place") -> tuple[float, float]:
        """The least and the most that the log's clock allows."""
        if self.time is None or earlier.time is None:
            return 0, math.inf
        slack = self.time_step - 1
        return max(self.time - earlier.time - slack, 0), self.time - earlier.time + slack


class Fact(Struct, frozen=True, eq=False, gc=False):
    place: Place
    span: tuple[int, int]
    # Whose words or dice these are.
    who: str
    basis: Basis

    @property
    def index(self) -> int:
        return self.place.index

    @property
    def hard(self) -> bool:
        return self.basis != "inferred"


class MoveFact(Fact, frozen=True, kw_only=True, eq=False):
    """A fact about the move with this number."""

    move: int


class Declared(MoveFact, frozen=True, kw_only=True, eq=False):
    # The fighter. For a companion or an NPC, `player` is its owner or the DM.
    actor: str
    player: str
    kind: Kind
    # The move that it answers, the one that it takes the place of, and the first of its multicast.
    against: int | None = None
    replaces: int | None = None
    beside: int | None = None
    targets: tuple[str, ...] = ()
    ally: str | None = None
    free: bool = False
    basic: bool = False
    # It was withdrawn, or given up for another move.
    void: bool = False
    # Its emotes. Without one, only its dice or its name show that it was made.
    emotes: tuple[Place, ...] = ()


class Named(MoveFact, frozen=True, kw_only=True, eq=False):
    name: str
    written: str
    # Only once it had been rolled.
    late: bool = False


class Narrated(MoveFact, frozen=True, kw_only=True, eq=False):
    """The emote went on after the jutsu's name."""


class Share(Struct, frozen=True, gc=False):
    """One part of a sum, and what the player credits it to."""

    value: int
    label: str = ""
    # "own" is rank, weapon or base damage. For "stat" and "listed", `source` names the stat or the entry.
    credit: Literal["", "stat", "passives", "listed", "own"] = ""
    source: str | None = None


class Rolled(MoveFact, frozen=True, kw_only=True, eq=False):
    """The basis is that of the roll belonging to this move."""

    role: Purpose
    dice: tuple[Die, ...]
    value: int
    source: RollSource
    stat: str | None = None
    # What a dice bag printed.
    modifier: int | None = None
    shares: tuple[Share, ...] = ()

    @property
    def natural(self) -> int:
        return sum(die.value for die in self.dice if die.kept)


class Figure(MoveFact, frozen=True, kw_only=True, eq=False):
    """A number that a player put on a move."""

    value: int
    # What they added to the dice, and what their own sum comes to.
    shares: tuple[Share, ...] = ()
    parts: int | None = None
    # The number stood with no other words, as some players always give it.
    lone: bool = False


class Total(Figure, frozen=True, kw_only=True, eq=False):
    # Which of the move's d20s it is for.
    throw: int


class Damage(Figure, frozen=True, kw_only=True, eq=False):
    """Or healing, for a move that heals. From its victim, it is what they took."""

    multiplied: bool = False
    before_crit: int | None = None
    victim: str | None = None


class Ticked(Damage, frozen=True, kw_only=True, eq=False):
    """What a lasting effect deals or heals in one round."""


class Paid(Figure, frozen=True, kw_only=True, eq=False):
    pass


class Lasts(Figure, frozen=True, kw_only=True, eq=False):
    effect: Effect


class Resisted(MoveFact, frozen=True, kw_only=True, eq=False):
    """How a stun is said to be broken."""

    dc: int | None
    stats: tuple[str, ...]


class Claimed(MoveFact, frozen=True, kw_only=True, eq=False):
    claim: Claim


class Stated(Fact, frozen=True, kw_only=True, eq=False):
    """A number that is about a fighter, not a move."""

    about: str
    what: Literal["hp", "cp", "level", "initiative"]
    value: int
    out_of: int | None = None
    lone: bool = False


class InitiativeRolled(Fact, frozen=True, kw_only=True, eq=False):
    die: int
    modifier: int | None
    value: int


class Said(Fact, frozen=True, kw_only=True, eq=False):
    """Talk that was understood."""

    act: Act
    topics: frozenset[Topic] = frozenset()
    about: tuple[str, ...] = ()


class Mentioned(Fact, frozen=True, kw_only=True, eq=False):
    """The numbers in a message, whatever they were taken for."""

    values: frozenset[int]


class Unread(Fact, frozen=True, kw_only=True, eq=False):
    what: Literal["roll", "accident", "emote", "name", "remark", "number", "tell"]
    topics: frozenset[Topic] = frozenset()
    about: tuple[str, ...] = ()


class Ended(Fact, frozen=True, kw_only=True, eq=False):
    how: Literal["knock-out", "surrender", "won", "stopped"]
    about: str | None = None


class Scoresheet(Struct, frozen=True, kw_only=True):
    facts: tuple[Fact, ...]
    fighters: tuple[str, ...]
    dms: frozenset[str]
    # The log shows the fight begin; or it says that the fight goes on from earlier.
    opened: bool
    resumed: bool
    # Another fight, or a DM, has closed it.
    closed: bool
    # It may be two fights side by side.
    tangled: bool
    # Its rolls bear the names of accounts, which may not be the characters'.
    accounts: bool
    # Fighters none of whose out-of-character talk is in the log.
    unheard: frozenset[str]
    # Fighters who speak and roll under their own names, though a DM runs them.
    npcs: frozenset[str]
