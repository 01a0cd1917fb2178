"""Geometry for the report's drawings. Positions are percentages, so type stays one size at any width."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from math import ceil

from adjudicator.report import Arithmetic, Standing

MOST_DOTS = 60
MOST_ROUND_LABELS = 10


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    value: int


@dataclass(frozen=True)
class Series:
    name: str
    path: str
    dots: list[Point]
    first: int
    last: int


@dataclass(frozen=True)
class Band:
    round: int
    x: float
    width: float
    labelled: bool


@dataclass(frozen=True)
class Chart:
    pool: str
    ticks: list[Point]
    series: list[Series]


def position(moment: int, moments: int) -> float:
    """Where the state after an action stands; moment 0 is the start of the fight."""
    return round(100 * moment / max(moments, 1), 2)


def bands(rounds: list[int]) -> list[Band]:
    """One band per round, from the round of each action."""
    runs = [(number, len(list(run))) for number, run in groupby(rounds)]
    every = ceil(len(runs) / MOST_ROUND_LABELS)
    drawn, done = [], 0
    for index, (number, length) in enumerate(runs):
        x, width = position(done, len(rounds)), position(length, len(rounds))
        drawn.append(Band(number, x, width, labelled=index % every == 0))
        done += length
    return drawn


def chart(pool: str, states: list[list[Standing]]) -> Chart | None:
    """HP or CP at the start and after each action, or None when it is never known."""
    known: dict[str, dict[int, int]] = {}
    for moment, state in enumerate(states):
        for standing in state:
            value = standing.hp if pool == "HP" else standing.cp
            if value is not None:
                known.setdefault(standing.name, {})[moment] = max(value, 0)
    if not known:
        return None
    highest = max(max(*values.values(), 1) for values in known.values())
    gap = _tick_gap(highest)
    top = gap * ceil(highest / gap)

    def point(moment: int, value: int) -> Point:
        return Point(position(moment, len(states) - 1), round(100 - 100 * value / top, 2), value)

    series = []
    for name, values in known.items():
        points = {moment: point(moment, value) for moment, value in values.items()}
        # The line breaks wherever the value was unknown.
        path = "".join(f"{'L' if m - 1 in points else 'M'}{p.x} {p.y}" for m, p in points.items())
        run = list(points.values())
        dots = [run[0], *(now for was, now in pairwise(run) if now.value != was.value)]
        series.append(Series(name, path, dots if len(dots) <= MOST_DOTS else [], run[0].value, run[-1].value))
    return Chart(pool, [point(0, value) for value in range(0, top + 1, gap)], series)


def _tick_gap(highest: int) -> int:
    scale = 1
    while 25 * scale < highest:
        scale *= 10
    return next(gap * scale for gap in (1, 2, 5) if 5 * gap * scale >= highest)


@dataclass(frozen=True)
class Gauge:
    """A sum as a bar: where it ends, where its parts meet and where the limit falls."""

    end: float
    joints: list[float]
    limit: float


def gauge(arithmetic: Arithmetic) -> Gauge:
    scale = max(arithmetic.total, arithmetic.limit, 1)

    def at(value: int) -> float:
        return round(100 * max(value, 0) / scale, 2)

    values = [part.value for part in arithmetic.parts]
    adds_up = sum(values) == arithmetic.total and all(value >= 0 for value in values)
    joints = [at(sum(values[:count])) for count in range(1, len(values))] if adds_up else []
    return Gauge(at(arithmetic.total), joints, at(arithmetic.limit))
