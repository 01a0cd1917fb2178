"""Processor time for logs of odd shapes at ten times the size, where a quadratic step gives 100."""

import gc
import time
from collections.abc import Iterator

from adjudicator.garbage import collecting_less
from adjudicator.judge import judge
from benchmarks.results import Result
from benchmarks.shapes import LINES, WORDS, long_messages, many_lines
from parser.limits import MAX_MESSAGE_CHARS
from parser.reading import read_log

_PIECES = 1000
_MOST = 15


def run() -> Iterator[Result]:
    _seconds(many_lines("claims and talk", 50))
    for shape in LINES:
        yield _ratio(shape, *(many_lines(shape, size, rolling=True) for size in (_PIECES, 10 * _PIECES)))
    size = MAX_MESSAGE_CHARS // 10
    for shape in WORDS:
        yield _ratio(f"a message of {shape}", long_messages(shape, size), long_messages(shape, 10 * size))


def _ratio(name: str, small: str, large: str) -> Result:
    short, long = _seconds(small), _seconds(large)
    return Result(name, long / short, "x", at_most=_MOST, detail=f"{short:.2f} s and {long:.2f} s")


def _seconds(log: str) -> float:
    # What an earlier, larger log left behind is no cost of this one.
    gc.collect()
    start = time.process_time()
    with collecting_less():
        judge(read_log(log))
    return time.process_time() - start
