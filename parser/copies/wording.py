"""A comparison in words, for the terminal and the site alike."""

from collections import Counter
from collections.abc import Iterator, Sequence

from parser.copies.comparing import Row, differences

NEVER_WHO = "A difference does not show which copy is right, or how it came about."


def summary(rows: Sequence[Row]) -> Iterator[str]:
    if not rows:
        yield "These logs share no stretch of chat, so they are not copies of one fight."
        return
    found = differences(rows)
    shared = _counted(sum(row.kind == "same" for row in rows), "message")
    if found:
        dice = sum(row.has_dice for row in found)
        yield f"The copies share {shared} and differ in {len(found)}, {dice or 'none'} of them with dice."
    else:
        yield f"The copies agree on the {shared} that they share."
    alone: Counter[tuple[str, str]] = Counter((row.kind, "first" if row.first else "second") for row in rows)
    for kind, where in (
        ("unheard", "on channels that the other lacks"),
        ("beyond", "that the other does not reach"),
    ):
        for side in ("first", "second"):
            if alone[kind, side]:
                yield f"The {side} also has {_counted(alone[kind, side], 'message')} {where}."


def heading(row: Row) -> str:
    if row.kind == "changed":
        return "The dice differ" if row.has_dice else "The words differ"
    return f"{'A roll' if row.has_dice else 'A message'} only in the {'first' if row.first else 'second'}"


def _counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
