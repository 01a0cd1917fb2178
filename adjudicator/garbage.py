"""Judging makes many objects that stay in use. Searching them for garbage would be a third of the work."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

# New objects are searched while still in the processor's cache, and those that survive hardly ever again.
_THRESHOLDS = (5_000, 2_000)


def collect_less() -> None:
    """For a process that only judges. What is left at its end is not searched either."""
    gc.set_threshold(*_THRESHOLDS)
    atexit.register(gc.freeze)


@contextmanager
def collecting_less() -> Iterator[None]:
    """Leaves the caller's setting as it was. Among threads, the one that changed it puts it back."""
    before = gc.get_threshold()
    ours = 0 < before[0] < _THRESHOLDS[0]
    if ours:
        gc.set_threshold(*_THRESHOLDS)
    try:
        yield
    finally:
        if ours:
            gc.set_threshold(*before)
