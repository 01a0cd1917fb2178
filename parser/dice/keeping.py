"""Which dice count, worked out from `kh1` and its kin where pasting has lost the strike-through."""

import re

from parser.messages import Die

_OPERATOR = re.compile(r"(rr|ro|ra|mi|ma|k|p|d|e)([hl<>]|m(?![ia])|)(\d{0,9})")


def apply_operators(dice: list[Die], operators: str, *, bare_keeps_highest: bool = False) -> list[Die]:
    """The dice with `kept` set. Avrae's `k3` keeps the threes; other bots' keeps the highest three."""
    kept = [die.kept for die in dice]
    for operator, selector, digits in _OPERATOR.findall(operators.lower()[:60]):
        number = int(digits or 1)
        if not selector and (operator == "d" or (operator == "k" and bare_keeps_highest)):
            selector = "l" if operator == "d" else "h"
        live = [index for index in range(len(dice)) if kept[index]]
        chosen = _select(dice, live, selector, number)
        if operator == "k":
            kept = [index in chosen for index in range(len(dice))]
        elif operator in ("p", "d", "rr"):
            kept = [keep and index not in chosen for index, keep in enumerate(kept)]
        elif operator == "ro":
            # The new face is printed next, and stands whatever it is.
            replaced = False
            for index in live:
                replaced = not replaced and index in chosen
                kept[index] = not replaced
    return [Die(die.sides, die.value, keep) for die, keep in zip(dice, kept, strict=True)]


def _select(dice: list[Die], live: list[int], selector: str, number: int) -> set[int]:
    if selector in ("h", "l"):
        return set(sorted(live, key=lambda index: dice[index].value, reverse=selector == "h")[:number])
    if selector == "m":
        lowest = max(len(live) - number, 0) // 2
        return set(sorted(live, key=lambda index: dice[index].value)[lowest : lowest + number])
    if selector == "<":
        return {index for index in live if dice[index].value < number}
    if selector == ">":
        return {index for index in live if dice[index].value > number}
    return {index for index in live if dice[index].value == number}
