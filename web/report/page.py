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
    most: int

    @property
    def percent(self) -> float:
        return round(100 * max(self.left or 0, 0) / max(self.most, 1), 1)


class ReportPage:
    def __init__(self, verdict: Verdict) -> None:
        fight = verdict.fight
        self.timeline = Timeline(fight)
        self._colours = {c.name: f"who-{index % COLOURS}" for index, c in enumerate(fight.combatants)}
        self._states = [fight.start, *(step.state for step in fight.trace)]
        self.charts = [drawn for pool in ("HP", "CP") if (drawn := chart.chart(pool, self._states))]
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
        seen = [combatant, *(s for state in self._states for s in state if s.name == combatant.name)]
        return [
            Pool("HP", combatant.hp, max(standing.hp or 0 for standing in seen)),
            Pool("CP", combatant.cp, max(standing.cp or 0 for standing in seen)),
        ]
