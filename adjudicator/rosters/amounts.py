"""Amounts as rosters give them: a number, or dice and numbers such as 2d6+2."""

import re
from functools import lru_cache

import regex
from msgspec import Struct

from adjudicator.documents.nodes import Mistake, Node, quoted
from adjudicator.documents.values import number, scalar, signs, text, unscientific
from adjudicator.rosters.model import Amount

MAX_DICE = 1000
MAX_SIDES = 1000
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
    for minus, count, size, digits in _PIECE.findall(amount.lower()):
        if size:
            sides += [int(size)] * min(int(count or 1), MAX_DICE)
        else:
            flat += -int(digits) if minus else int(digits)
    return Dice(tuple(sides), flat)


def spell_dice(sides: tuple[int, ...] | list[int]) -> str:
    return "+".join(f"{sides.count(size)}d{size}" for size in sorted(set(sides), reverse=True))


def amount(node: Node) -> Amount:
    typed = scalar(node)
    total = re.sub(r"(?<![0-9])d(?=[0-9])", "1d", unscientific(signs(text(node))).lower()).removeprefix("+")
    term = r"[0-9]{1,5}(?:d[0-9]{1,5})?"
    if re.fullmatch(r"-?[0-9]+(?:[.,]00?)?", total):
        return number(-100_000, 100_000)(node)
    if not re.fullmatch(rf"-?{term}(?:[+-]{term})*", total):
        raise Mistake(node.line, f"{quoted(typed)} is neither a number nor dice such as 2d6+2.")
    for count, sides in re.findall(r"([0-9]+)d([0-9]+)", total):
        if not (1 <= int(count) <= MAX_DICE and 1 <= int(sides) <= MAX_SIDES):
            raise Mistake(node.line, f"{quoted(typed)} needs 1 to {MAX_DICE} dice of 1 to {MAX_SIDES} sides.")
    return total
