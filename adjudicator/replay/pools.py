"""HP and CP: what each combatant probably has, and the most that they can have."""

from msgspec import Struct

from adjudicator.events import Event
from adjudicator.replay.moves import Move, Statement

# A stated value further than this below the replay's is more likely some other number.
_SLACK = 12


class Change(Struct, eq=False):
    event: Event
    label: str
    # Signed, and as kind to the player as the log allows.
    amount: int
    move: Move | None = None
    doubt: str | None = None


class Overstatement(Struct, eq=False):
    statement: Statement
    unit: str
    start: int
    # The message that gave `start`, or None for the sheet.
    source: Event | None
    changes: list[Change]
    doubt: str | None
    corrected: Event | None = None

    @property
    def most(self) -> int:
        return self.start + sum(change.amount for change in self.changes)


class Pool:
    def __init__(self, unit: str, full: int | None, fresh: bool) -> None:
        self.unit = unit
        self.full = full
        self.value = full if fresh else None
        # The last value that was known, and the changes that were read since.
        self.start = full
        self.source: Event | None = None
        self.changes: list[Change] = []
        self.most = full
        self.stated_at = -1
        self._last: Overstatement | None = None

    def change(self, likely: int | None, change: Change) -> None:
        self.value = None if self.value is None or likely is None else self.value + likely
        if self.value is not None and self.full is not None:
            self.value = min(self.value, self.full)
        if self.most is not None and change.amount:
            self.most += change.amount
            self.changes.append(change)

    def forget(self) -> None:
        """Something that was not read may have raised it."""
        self.start = self.most = None
        self.changes = []

    def expects(self, value: int) -> bool:
        """Whether a number with no unit can be this pool."""
        if self.start is not None and value > self.start:
            return False
        reference = self.most if self.value is None else self.value
        return bool(self.changes) and (
            reference is None or value >= reference - _SLACK * (1 + (self.value is None))
        )

    def state(self, statement: Statement, doubt: str | None, unsettled: list[Change]) -> Overstatement | None:
        """Adopts a stated value. `unsettled` are changes that the player may not have counted yet."""
        value, event = statement.sum.value, statement.event
        counted = [change for change in self.changes if change not in unsettled]
        owed = sum(change.amount for change in unsettled)
        before = None if self.most is None else self.most - owed
        later = [] if before is not None and value < before else unsettled
        found = None
        if before is not None and self.start is not None:
            if value > max(before, 0):
                found = Overstatement(statement, self.unit, self.start, self.source, counted, doubt)
            elif unsettled and before > value > before + owed:
                found = Overstatement(statement, self.unit, self.start, self.source, self.changes[:], doubt)
        if self._last and value <= self._last.most and not counted:
            self._last.corrected, found = event, None
        self._last = found
        far_below = self.value is not None and value < self.value - _SLACK
        self.value = value + (sum(change.amount for change in later) if before is not None else 0)
        self.stated_at = event.index
        guessed = before is None and not statement.unit and not statement.sum.out_of
        if (
            guessed
            or (far_below and not statement.sum.out_of and statement.during is not None)
            or (statement.about != event.who and value != before and not found)
        ):
            return found
        later = later if before is not None and not found else []
        self.start, self.source, self.changes = value, event, list(later)
        self.most = value + sum(change.amount for change in later)
        return found
