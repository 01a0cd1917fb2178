"""What a benchmark reports."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass


class CannotRunError(Exception):
    """Something that the benchmark needs is missing from this machine."""


@dataclass(frozen=True)
class Result:
    """One figure. With neither bound, it is shown for information only."""

    name: str
    value: float
    unit: str
    _: KW_ONLY
    at_most: float | None = None
    at_least: float | None = None
    # The figures behind it, such as both sides of a ratio.
    detail: str = ""

    @property
    def target(self) -> str:
        if self.at_most is not None:
            return f"<= {self.at_most:g} {self.unit}"
        return "" if self.at_least is None else f">= {self.at_least:g} {self.unit}"

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]
