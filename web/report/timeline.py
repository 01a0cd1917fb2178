"""The fight round by round: each action as it was understood, beside the messages behind it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from adjudicator.report import Mark, Standing, Step
from ingest.public import PublicFight, PublicQuote


@dataclass(frozen=True)
class Change:
    """What one action did to a combatant's HP or CP."""

    name: str
    pool: str
    by: int
    left: int


@dataclass
class Moment:
    number: int
    step: Step
    changes: list[Change]
    new_effects: list[tuple[str, str]]
    quotes: list[PublicQuote] = field(default_factory=list)


class Timeline:
    def __init__(self, fight: PublicFight) -> None:
        self.moments = list(_moments(fight))
        self.opening: list[PublicQuote] = []
        self._by_line: dict[int, Moment] = {}
        # A message belongs to the action that it declares, else to the first action that used it.
        for moment in self.moments:
            self._by_line.setdefault(moment.step.line, moment)
        for moment in self.moments:
            for line in moment.step.lines:
                self._by_line.setdefault(line, moment)
        # The lines of an export made newest first count down.
        self._way = -1 if fight.transcript and fight.transcript[0].line > fight.transcript[-1].line else 1
        self._lines = sorted(self._way * line for line in self._by_line)
        first_action = min((self._way * step.line for step in fight.trace), default=None)
        for quote in fight.transcript:
            home = self.moment_at(quote.line)
            early = first_action is None or self._way * quote.line < first_action
            (self.opening if early or home is None else home.quotes).append(quote)

    def moment_at(self, line: int) -> Moment | None:
        """The action that was under way at this line."""
        if not self._lines:
            return None
        return self._by_line[self._way * self._lines[max(bisect_right(self._lines, self._way * line) - 1, 0)]]

    def rounds(self) -> list[tuple[int, list[list[Moment]]]]:
        """Each round's rows. Actions that were declared in one message share a row."""
        return [
            (number, [list(row) for _, row in groupby(run, lambda moment: moment.step.line)])
            for number, run in groupby(self.moments, lambda moment: moment.step.round)
        ]


def _moments(fight: PublicFight) -> Iterator[Moment]:
    before = {standing.name: standing for standing in fight.start}
    for number, step in enumerate(fight.trace, 1):
        changes, effects = [], []
        for now in step.state:
            was = before.get(now.name, Standing(now.name, None, None))
            for pool, old, new in (("HP", was.hp, now.hp), ("CP", was.cp, now.cp)):
                if old is not None and new is not None and old != new:
                    changes.append(Change(now.name, pool, new - old, new))
            effects += [(now.name, effect) for effect in now.effects if effect not in was.effects]
            before[now.name] = now
        yield Moment(number, step, changes, effects)


def marks_by_line(marks: Iterable[Mark]) -> dict[int, list[Mark]]:
    grouped = defaultdict(list)
    for mark in marks:
        grouped[mark.line].append(mark)
    return dict(grouped)


def split_at_marks(text: str, marks: Iterable[Mark]) -> Iterator[tuple[str, bool]]:
    """The text in runs, each with whether it is marked. Marks may overlap."""
    done = 0
    for mark in sorted(marks, key=lambda mark: mark.start):
        start = max(mark.start, done)
        if words := text[start : mark.end]:
            yield text[done:start], False
            yield words, True
            done = mark.end
    yield text[done:], False
