"""Amounts as rosters give them: a number, or dice and numbers such as 2d6+2."""

from functools import lru_cache

import regex
from msgspec import Struct

from adjudicator.rosters.model import Amount

_PIECE = regex.compile(r"(-?)\s*(?:(\d*)d(\d+)|(\d+))")


class Dice(Struct, frozen=True):
    # The sides of each die.
    sides: tuple[int, ...] = ()
    flat: int = 0

    @property
    def most(self) -> int:
        return sum(self.sides) + self.flat

    @property
    def least(self) -> int:
        return len(self.sides) + self.flat


@lru_cache(maxsize=1024)
def dice_of(amount: Amount | None) -> Dice:
    if amount is None or isinstance(amount, int):
        return Dice(flat=amount or 0)
    sides: list[int] = []
    flat = 0
    for minus, count, size, number in _PIECE.findall(amount.lower()):
        if size:
            sides += [int(size)] * min(int(count or 1), 1000)
        else:
            flat += -int(number) if minus else int(number)
    return Dice(tuple(sides), flat)


def spell_dice(sides: tuple[int, ...] | list[int]) -> str:
    return "+".join(f"{sides.count(size)}d{size}" for size in sorted(set(sides), reverse=True))
