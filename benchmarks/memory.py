"""Peak memory of `dicefight check --json`, for a large log of chat and for logs just within each limit."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from adjudicator.reader.lines.budget import cost_of
from adjudicator.reader.lines.making import read_lines
from adjudicator.reader.people.names import names_in
from adjudicator.reader.people.speakers import Cast
from adjudicator.rosters.model import Roster
from benchmarks.processes import cost_of_check
from benchmarks.results import Result
from benchmarks.shapes import many_lines
from parser.limits import MAX_LINES, MAX_LOG_BYTES, MAX_PLAY_BYTES
from parser.reading import read_log

_ALLOWED_MB = 2000
_SAMPLE = 2000
# Those that take the most memory for what they are charged.
_FULLEST = ("many jutsu at once", "plain moves")


def run() -> Iterator[Result]:
    logs: list[tuple[str, Callable[[], str], int]] = [
        ("200,000 lines of chat", partial(many_lines, "chat", 200_000), 300),
        ("the same, with dice throughout", partial(many_lines, "chat", 200_000, rolling=True), 300),
    ]
    for shape in _FULLEST:
        play = partial(many_lines, shape, rolling=True)
        logs.append((f"every limit at once, with {shape}", partial(_full, play), _ALLOWED_MB))
    with TemporaryDirectory() as folder:
        path = Path(folder) / "log.txt"
        for name, make, most in logs:
            size = path.write_text(make(), encoding="utf-8")
            cost = cost_of_check(path)
            detail = f"{size / 1e6:.0f} MB in {cost.seconds:.0f} s"
            yield Result(name, cost.megabytes, "MB", at_most=most, detail=detail)


def _full(play: Callable[[int], str]) -> str:
    """As much of this play as is allowed, and then chat up to the limits on lines and size."""
    sample = read_log(play(_SAMPLE)).messages
    lines = read_lines(sample, Cast(sample, names_in(Roster()), ()))
    text = play(int(0.99 * _SAMPLE * MAX_PLAY_BYTES / sum(cost_of(line.said, line.roll) for line in lines)))
    count = MAX_LINES - text.count("\n")
    width = (MAX_LOG_BYTES - len(text)) // count - 6
    return text + "".join(f"Ren: {number:x>{width}}\n" for number in range(count))
