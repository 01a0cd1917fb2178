"""Patterns that are compiled when first used, since compiling is much of a short run."""

import re
from collections.abc import Callable
from functools import cache, partial


def when_needed(pattern: str, flags: int = 0) -> Callable[[], re.Pattern[str]]:
    return cache(partial(re.compile, pattern, flags))
