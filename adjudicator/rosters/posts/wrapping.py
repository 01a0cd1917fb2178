"""Undoes what copying does to a page's line ends: a blank after each line, or breaks inside paragraphs."""

import re
from collections.abc import Iterator
from itertools import pairwise

from adjudicator.rosters.posts.labels import line_of

Numbered = tuple[int, str]

_NARROWEST, _WIDEST = 55, 100
_STARTS_ANEW = re.compile(r"[^.,:(]{1,40}(?::| -| \|) |[^.,:(]{1,30} [(\[][^)]*(?i:rank|cp|active)")
_ENDS_OPEN = re.compile(r"(?:,|\b(?:an?|the|and|or|of|to|for|with|on|in|at|by|is|his|her|their))$")


def unwrapped(lines: list[Numbered]) -> Iterator[Numbered]:
    lines = _single_spaced(lines)
    width = max((len(raw) for _, raw in lines), default=0)
    # Only a page that was wrapped has several lines that break off at about one width.
    broken = sum(len(raw) > width - 12 and below[:1].islower() for (_, raw), (_, below) in pairwise(lines))
    is_wrapped = _NARROWEST <= width <= _WIDEST and broken > 1
    number, paragraph = 0, ""
    for (own, raw), (_, below) in pairwise([*lines, (0, "")]):
        number, paragraph = (number, f"{paragraph} {raw}") if paragraph else (own, raw)
        is_full = is_wrapped and len(raw) + len(below.partition(" ")[0]) >= width
        if not _runs_on(raw, below, is_full):
            yield number, paragraph
            paragraph = ""


def _runs_on(raw: str, below: str, is_full: bool) -> bool:
    if len(raw) < _NARROWEST or not below or "|" in raw or line_of(0, raw).is_furniture:
        return False
    following = line_of(0, below)
    # "level" at one line's end and "28." at the next one's start make no list.
    is_item = following.whole.start and not (
        below[0].isdigit() and raw[-1].isalpha() and not raw[0].isdigit()
    )
    if is_item or following.is_rule or (following.label and following.value):
        return False
    return bool(_ENDS_OPEN.search(raw)) or (is_full and not _STARTS_ANEW.match(below))


def _single_spaced(lines: list[Numbered]) -> list[Numbered]:
    pairs = [(raw, below) for (_, raw), (_, below) in pairwise(lines)]
    has_gaps = any(not (raw or below) for raw, below in pairs[1:-2])
    if any(raw and below for raw, below in pairs) or not has_gaps:
        return lines
    is_each_short = sum(0 < len(raw) < _NARROWEST for raw, _ in pairs) * 2 > sum(
        bool(raw) for raw, _ in pairs
    )
    kept = [line for above, line in pairwise([(0, ""), *lines]) if line[1] or not above[1]]
    return kept if is_each_short else lines
