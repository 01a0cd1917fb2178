"""The report: what `judge()` returns and `check --json` prints. Unknown values are None."""

from typing import Literal

from msgspec import Struct

from parser.messages import Channel, RollSource, UnreadLine

Level = Literal["violation", "review", "note"]
EndingKind = Literal["knock-out", "escape", "surrender", "stopped", "unfinished"]


class Mark(Struct, frozen=True, gc=False):
    """The exact words that matter, as offsets into the text of the message at `line`."""

    line: int
    start: int
    end: int


class Part(Struct, frozen=True, gc=False):
    label: str
    value: int


class Arithmetic(Struct, frozen=True):
    """A sum laid out against what the rule allows."""

    parts: list[Part]
    total: int
    limit: int
    limit_label: str


class MissingFact(Struct, frozen=True, gc=False):
    """A roster field that a DM could fill in, such as a character's `level` or a jutsu's `cp`."""

    about: Literal["character", "jutsu"]
    name: str
    field: str
    # The roster has an entry, which no DM has confirmed.
    draft: bool = False


class Sighting(Struct, frozen=True, gc=False):
    """A roster field's value as play showed it, such as the `mods.dex` that a dice bag printed."""

    about: Literal["character", "jutsu"]
    name: str
    field: str
    value: str
    by: str
    line: int


class Finding(Struct, kw_only=True):
    id: str
    rule: str
    level: Level
    actor: str
    line: int
    evidence: list[int]
    message: str
    # Why this is not a violation, and for a review, what would settle it.
    reason: str | None = None
    # "Did it matter?": what the legal value would have changed.
    impact: str | None = None
    arithmetic: Arithmetic | None = None
    marks: list[Mark] = []


class Question(Struct, frozen=True, kw_only=True):
    """What would settle a review, and the fact that the answer is a correction to."""

    finding: str
    words: str
    line: int
    message: str
    span: tuple[int, int]
    fact: str
    # The player whose habit the answer could be.
    habit_of: str | None


class OpenPoint(Struct, frozen=True):
    """What would settle a review whose doubt is about no fact in the log. Yes clears the player."""

    finding: str
    words: str
    # The reason for overruling.
    if_yes: str
    other_doubts: list[str]


class Unchecked(Struct, frozen=True):
    rule: str
    reason: str
    missing: MissingFact | None = None


class Unplaced(Struct, frozen=True):
    line: int
    what: Literal["roll", "action"]
    reason: str


class Coverage(Struct, kw_only=True):
    """How much of the fight the replay understood."""

    rolls: int
    rolls_placed: int
    actions: int
    actions_placed: int
    unplaced: list[Unplaced]


class Standing(Struct, frozen=True, gc=False):
    """One combatant at one moment."""

    name: str
    hp: int | None
    cp: int | None
    # In words: "stunned (1 turn left)", "holding a stack", "hidden".
    effects: tuple[str, ...] = ()


class StepRoll(Struct, gc=False):
    line: int
    roller: str
    # "attack", "defense", "counter", "damage", "reroll", "check", "hide", "spot", "escape" or "initiative".
    purpose: str
    dice: list[int]
    stat: str | None
    modifier: int | None
    bonus: int | None
    total: int
    source: RollSource


class Step(Struct, kw_only=True):
    """One action as the replay understood it, and the state after it."""

    round: int
    turn: int
    actor: str
    # "attack", "support", "stack", "skip", "hide", "escape", "stun-check", "tick" and so on.
    kind: str
    line: int
    # Every message behind this step.
    lines: list[int]
    jutsu: list[str]
    free: bool
    targets: list[str]
    summary: str
    outcome: str | None
    damage: int | None
    rolls: list[StepRoll]
    sure: bool
    state: list[Standing]


class Quote(Struct, frozen=True, gc=False):
    """A message of the fight, fit to show to players. `speaker` is a character, never an account."""

    key: str
    line: int
    speaker: str
    channel: Channel
    text: str
    earlier: tuple[str, ...] = ()
    deleted: bool = False


class Ending(Struct, frozen=True):
    kind: EndingKind
    # Who was knocked out, escaped or gave up.
    who: str | None = None
    line: int | None = None
    winners: tuple[str, ...] = ()


class Undone(Struct, frozen=True):
    """How the fight stands with its violations undone, and all else as it was played."""

    combatants: list[Standing]
    # None while the fight has no winner either way.
    winner_could_change: bool | None


class Fight(Struct, kw_only=True):
    # The key of the fight's first action, which stays put as more messages arrive.
    key: str
    ruleset: str
    first_line: int
    last_line: int
    combatants: list[Standing]
    # Where each stood before the first action.
    start: list[Standing] = []
    order: list[str]
    # Whose turn it is in an unfinished fight.
    next_up: str | None
    rounds: int
    ending: Ending
    # In a live fight, the line at which the exchange that is still open begins.
    open_from: int | None = None
    # None if it has no violation.
    undone: Undone | None = None
    findings: list[Finding]
    unchecked: list[Unchecked]
    coverage: Coverage
    trace: list[Step]
    # What its combatants and DMs said, and no Tell or bystander's talk.
    transcript: list[Quote]
    # What the roster may learn from.
    sightings: list[Sighting] = []
    questions: list[Question] = []
    open_points: list[OpenPoint] = []
    # Combatants whose names may be those of accounts.
    accounts: list[str] = []
    # The lines on which each jutsu or ability was named for a move.
    named: dict[str, list[int]] = {}


class LogSummary(Struct, kw_only=True):
    format: str
    messages: int
    rolls: int
    unread: list[UnreadLine] = []
    # Rolls that belong to no fight.
    stray_rolls: list[int] = []
    # It was read from copies that do not agree.
    copies_differ: bool = False


class Report(Struct, kw_only=True):
    version: int = 1
    log: LogSummary
    fights: list[Fight]
