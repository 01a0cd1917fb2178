"""Everything that the report's templates draw, worked out once."""

from collections import defaultdict
from dataclasses import dataclass

from adjudicator.report import Standing
from web.report import chart
from web.report.timeline import Moment, Timeline, marks_by_line
from web.report.verdict import Case, Verdict

COLOURS = 6


@dataclass(frozen=True)
class Pool:
    name: str
    left: int | None
    # None when the starting value is unknown, so that a bar would have no scale.
    most: int | None

    @property
    def percent(self) -> float:
        return round(100 * max(self.left or 0, 0) / self.most, 1) if self.most else 0


class ReportPage:
    def __init__(self, verdict: Verdict) -> None:
        fight = verdict.fight
        self.timeline = Timeline(fight)
        self._colours = {c.name: f"who-{index % COLOURS}" for index, c in enumerate(fight.combatants)}
        self._states = [fight.start, *(step.state for step in fight.trace)]
        self.charts = [drawn for pool in ("HP", "CP") if (drawn := chart.chart(pool, self._states))]
        self.charted = {series.name for drawn in self.charts for series in drawn.series}
        self.bands = chart.bands([step.round for step in fight.trace])
        self.marks = marks_by_line(
            mark for case in verdict.cases if case.level != "overruled" for mark in case.finding.marks
        )
        self.shown_lines = {quote.line for quote in fight.transcript}
        self._cases: dict[int, list[Case]] = defaultdict(list)
        for case in verdict.cases:
            if moment := self.timeline.moment_at(case.finding.line):
                self._cases[moment.number].append(case)

    def colour(self, name: str) -> str:
        return self._colours.get(name, "")

    def short(self, name: str) -> str:
        """A first name, unless two combatants share it."""
        first = name.partition(" ")[0]
        return first if sum(other.partition(" ")[0] == first for other in self._colours) == 1 else name

    def cases_at(self, moment: Moment) -> list[Case]:
        return self._cases.get(moment.number, [])

    def flags(self) -> list[tuple[float, int, Case]]:
        """The findings that stand, for the chart: how far along, and how many share that spot before it."""
        return [
            (chart.position(number, len(self.timeline.moments)), place, case)
            for number, cases in self._cases.items()
            for place, case in enumerate(case for case in cases if case.level != "overruled")
        ]

    def pools(self, combatant: Standing) -> list[Pool]:
        start = next((s for s in self._states[0] if s.name == combatant.name), Standing("", None, None))
        return [
            Pool(name, left, first and max(first, left or 0))
            for name, left, first in (("HP", combatant.hp, start.hp), ("CP", combatant.cp, start.cp))
        ]
