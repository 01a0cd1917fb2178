"""A fight, replayed. The rules and the report read this, and never the raw text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple, cast

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.replay.boosts import Boosts
from adjudicator.replay.effects import Effects
from adjudicator.replay.moves import Move
from adjudicator.replay.opening import Opening
from adjudicator.replay.outcomes import Clash
from adjudicator.replay.pools import Overstatement
from adjudicator.replay.scene import Scene
from adjudicator.replay.turns import Turn
from adjudicator.report import Ending, Standing
from adjudicator.rosters.model import Character
from adjudicator.rulesets.model import Options, Ruleset
from adjudicator.sheets import is_full

_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")


class Payment(Struct, eq=False):
    move: Move
    # What its user said that it cost, each time they did.
    stated: list[tuple[Event, int]]
    least: int | None
    # The most CP that they can have had for it, and the message that shows it.
    had: int | None
    source: Event | None


class Trace(Struct, eq=False, kw_only=True):
    scene: Scene
    ruleset: Ruleset
    opening: Opening
    effects: Effects
    # Actions and answers, in order.
    moves: list[Move] = []
    turns: list[Turn] = []
    turn_of: dict[Move, Turn] = {}
    # How many turns each move's actor had taken, that one included.
    turns_taken: dict[Move, int] = {}
    boosts: dict[Move, Boosts] = {}
    clashes: dict[Move, list[Clash]] = {}
    payments: dict[Move, Payment] = {}
    overstatements: list[Overstatement] = []
    # Whom each move hurt, by how much, and their HP afterwards.
    wounds: dict[Move, list[tuple[str, int | None, int | None]]] = {}
    levels: dict[str, int] = {}
    start: list[Standing] = []
    states: dict[Move, list[Standing]] = {}
    order: list[str] = []
    next_up: str | None = None
    ending: Ending = Ending("unfinished")
    # Kept by `once_per_fight`.
    memo: dict[object, object] = {}

    @property
    def options(self) -> Options:
        return self.ruleset.options

    @property
    def actions(self) -> list[Move]:
        return self.scene.actions

    @property
    def fighters(self) -> list[str]:
        return list(self.scene.fighters)

    def sheet(self, who: str) -> Character | None:
        return self.scene.sheets.characters.get(who)

    def full_sheet(self, who: str) -> Character | None:
        """None for a sheet that gives only a fact or two."""
        sheet = self.sheet(who)
        return sheet if is_full(sheet) else None

    def level(self, who: str) -> int | None:
        sheet = self.sheet(who)
        known = [level for level in (self.levels.get(who), sheet.level if sheet else None) if level]
        return max(known, default=None)

    def all_clashes(self) -> list[Clash]:
        return [clash for action in self.actions for clash in self.clashes.get(action, ())]

    def between(self, first: int, last: int) -> list[Event]:
        """The events from one index to another, both included."""
        events = self.scene.events
        start = bisect_left(events, first, key=_index)
        return events[start : bisect_right(events, last, lo=start, key=_index)]

    def turn_at(self, event: Event) -> Turn | None:
        at = bisect_right(self.turns, event.index, key=lambda turn: turn.start)
        return self.turns[at - 1] if at else None

    def is_steady(self, first: Event, last: Event) -> bool:
        """Whether nobody had two turns running between these, which makes rounds hard to count."""
        start, end = self.turn_at(first), self.turn_at(last)
        turns = self.turns[start.number if start else 0 : end.number if end else 0]
        return not any(turn.previous and turn.previous.actor == turn.actor for turn in turns)

    def end_of(self, turn: Turn | None) -> int:
        """The index of the last event before the next turn starts."""
        following = turn.number if turn else 0
        return self.turns[following].start - 1 if following < len(self.turns) else self.scene.events[-1].index


def once_per_fight(work: Callable[[Trace, *_Args], _Result]) -> Callable[[Trace, *_Args], _Result]:
    """For what several rules would each work out from a finished trace."""

    def remembered(trace: Trace, *args: *_Args) -> _Result:
        key = (work, args)
        if key not in trace.memo:
            trace.memo[key] = work(trace, *args)
        return cast("_Result", trace.memo[key])

    return remembered


def _index(event: Event) -> int:
    return event.index
