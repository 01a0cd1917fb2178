"""Processor time to read 100,000 messages in each format, 40% of them rolls."""

import random
import time
from collections.abc import Iterator
from itertools import cycle, islice

from benchmarks.results import Result
from parser.reading import read_log
from tests.writers import FIGHT, WRITERS, Say, Script

_MESSAGES = 100_000


def long_script(messages: int) -> Script:
    """The sample fight over and over, varied so that no cache makes it cheap."""
    rng = random.Random(1)
    return [
        step._replace(text=f"{step.text} {index}")
        if isinstance(step, Say)
        else step._replace(faces=tuple(rng.randint(1, step.sides) for _ in step.faces))
        for index, step in enumerate(islice(cycle(FIGHT), messages))
    ]


def run() -> Iterator[Result]:
    script = long_script(_MESSAGES)
    for write in WRITERS:
        data = write(script).encode()
        start = time.process_time()
        read_log(data)
        yield Result(write.__name__.replace("_", " "), time.process_time() - start, "s")
