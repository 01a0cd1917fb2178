"""HP and CP: what they probably are, and the most that they can be."""

from bisect import bisect_right
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.replay.moves import Move
from adjudicator.scoresheet import Fact, Gauge, Stated

# In lines.
_COST_LAG = 2
_KINDEST = attrgetter("kindest")


class Change(Struct, frozen=True, eq=False):
    who: str
    gauge: Gauge
    index: int
    move: Move
    label: str
    # None if it is unknown. `kindest` is the best that it can have been for them.
    amount: int | None
    kindest: int
    facts: tuple[Fact, ...] = ()
    # Tables differ on when a tick, upkeep or a cost is counted, so the latest may still be owing.
    may_lag: bool = False
    upkeep: bool = False
    tick: bool = False


class Count(Struct, eq=False):
    """A stated value, beside what the fight leaves since the last one."""

    stated: Stated
    start: int
    source: Stated | None
    changes: list[Change]
    most: int
    likely: int | None
    following: "Count | None" = None


def _may_be_owing(change: Change, stated: Stated) -> bool:
    is_cost = not (change.upkeep or change.tick)
    rolled = change.move.throw is not None and change.move.throw.rolled.index < stated.index
    # Some pay as they declare, and some once they have rolled.
    return not (is_cost and (rolled or stated.index > change.index + _COST_LAG))


class Pool:
    def __init__(self, full: int | None, fresh: bool) -> None:
        self.full = full
        self.counts: list[Count] = []
        self.changes: list[Change] = []
        # By change, the most that there can have been before it, and the statement which that goes back to.
        self.before: dict[Change, tuple[int, Stated | None]] = {}
        self.value = full if fresh else None
        self._start = full
        self._source: Stated | None = None
        self._since: list[Change] = []
        self._credit = 0
        self._total = 0
        # Each value that it has had, and the index from which it had it.
        self._values, self._indexes = [self.value], [-1]

    @property
    def ran_out(self) -> bool:
        return 0 in self._values

    def at(self, index: int) -> int | None:
        return self._values[bisect_right(self._indexes, index) - 1]

    def _set(self, index: int, value: int | None) -> None:
        self.value = value
        self._values.append(value)
        self._indexes.append(index)

    def change(self, change: Change) -> None:
        if self._start is not None:
            self.before[change] = (self._start + self._credit + self._total, self._source)
        self.changes.append(change)
        self._since.append(change)
        self._total += change.kindest
        value = None if self.value is None or change.amount is None else self.value + change.amount
        self._set(change.index, value and max(min(value, self.full or value), 0))

    def empty(self, index: int) -> None:
        self._set(max(index, self._indexes[-1]), 0)

    def state(self, stated: Stated) -> None:
        if not (self.value in (None, stated.value) or stated.lone or stated.hard):
            # A number amid talk that does not fit the count was probably about something else.
            return
        self.full = self.full or stated.out_of
        owing = [] if self._start is None else self._count(stated, self._start)
        self._start, self._source, self._total = stated.value, stated, 0
        self._since = [replace(one, amount=0) for one in owing]
        self._set(stated.index, stated.value)

    def _count(self, stated: Stated, start: int) -> list[Change]:
        """Sets the value beside what the fight leaves, and gives the changes that are still owing."""
        strict = start + sum(map(_KINDEST, self._since))
        lagging = {
            one.move: one for one in self._since if one.may_lag and _may_be_owing(one, stated)
        }.values()
        lenient = strict - sum(map(_KINDEST, lagging))
        count = Count(stated, start, self._source, self._since, max(lenient + self._credit, 0), self.value)
        if self.counts:
            self.counts[-1].following = count
        self.counts.append(count)
        # A slip downwards may be put right later, and that is no gain.
        self._credit = max(self.value - stated.value, 0) if self.value is not None else 0
        # Only a value that is right but for them shows that they are yet to be counted.
        return list(lagging) if strict < stated.value == lenient else []
