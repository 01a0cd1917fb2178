"""Peak memory of `dicefight check --json`, for a large log of chat and for logs just within each limit."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import nights
from benchmarks.processes import cost_of_check
from benchmarks.results import Result
from benchmarks.shapes import many_lines
from parser.limits import MAX_LINES, MAX_LOG_BYTES, MAX_PLAY_CHARS, MAX_PLAY_CLAUSES, MAX_PLAY_MESSAGES

_ALLOWED_MB = 2000


def run() -> Iterator[Result]:
    logs: list[tuple[str, Callable[[], str], int]] = [
        ("200,000 lines of chat", lambda: many_lines("chat", 200_000), 300),
        ("the same, with dice throughout", lambda: many_lines("chat", 200_000, rolling=True), 300),
        ("a log that nears every limit at once", _full, _ALLOWED_MB),
    ]
    with TemporaryDirectory() as folder:
        path = Path(folder) / "log.txt"
        for name, make, most in logs:
            size = path.write_text(make(), encoding="utf-8")
            cost = cost_of_check(path)
            detail = f"{size / 1e6:.0f} MB in {cost.seconds:.0f} s"
            yield Result(name, cost.megabytes, "MB", at_most=most, detail=detail)


def _full() -> str:
    """A fight of distinct messages that nears every limit on play, and then chat up to the other two."""
    dice = Random(1)
    turns = MAX_PLAY_MESSAGES // 4 - 200
    clauses = MAX_PLAY_CLAUSES // turns - 3
    words = (MAX_PLAY_CHARS // turns - 45) // clauses // 9

    def clause() -> str:
        return " ".join([*(nights.made_up_word(dice) for _ in range(words)), str(dice.randint(1, 9))])

    pairs = (("Ren", "Mai"), ("Mai", "Ren"))
    roll = "{}: Roll 1d20: {} = Total: {}\n".format
    play = "".join(
        f"{one}: *cuts* [Iron Knee] (({', '.join(clause() for _ in range(clauses))}))\n"
        f"{roll(one, 14, 14)}{other}: *dodges*\n{roll(other, 5, 5)}"
        for one, other in (pairs[turn % 2] for turn in range(turns))
    )
    lines = MAX_LINES - 4 * turns
    width = (MAX_LOG_BYTES - len(play)) // lines - 6
    return play + "".join(f"Ren: {number:x>{width}}\n" for number in range(lines))
