"""How long reading takes in each format. Run from the checkout: python -m benchmarks.reading"""

import random
import time
from itertools import cycle, islice

from parser.reading import read_log
from tests.writers import FIGHT, WRITERS, Say, Script

SIZES = (10_000, 100_000)


def long_script(messages: int) -> Script:
    """The sample fight over and over, varied so that no cache makes it cheap."""
    rng = random.Random(1)
    return [
        step._replace(text=f"{step.text} {index}")
        if isinstance(step, Say)
        else step._replace(faces=tuple(rng.randint(1, step.sides) for _ in step.faces))
        for index, step in enumerate(islice(cycle(FIGHT), messages))
    ]


def main() -> None:
    scripts = [long_script(size) for size in SIZES]
    for write in WRITERS:
        results = []
        for script in scripts:
            data = write(script).encode()
            start = time.process_time()
            read_log(data)
            results.append(f"{len(script):>8,} messages {time.process_time() - start:5.2f} s")
        print(f"{write.__name__:<16}", *results)


if __name__ == "__main__":
    main()
