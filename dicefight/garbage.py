"""Judging makes many objects that stay in use. Searching them for garbage would be a third of the work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# New objects are searched while still in the processor's cache, and those that survive hardly ever again.
THRESHOLDS = (5_000, 2_000)


@contextmanager
def collecting_less() -> Iterator[None]:
    """Leaves the caller's setting as it was. Among threads, the one that changed it puts it back."""
    before = gc.get_threshold()
    ours = 0 < before[0] < THRESHOLDS[0]
    if ours:
        gc.set_threshold(*THRESHOLDS)
    try:
        yield
    finally:
        if ours:
            gc.set_threshold(*before)
