"""A page cut wherever a post could start or end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from adjudicator.rosters.posts.headings import RANK_HEADING, Post, started_by
from adjudicator.rosters.posts.introductions import restates
from adjudicator.rosters.posts.labels import Line, line_of
from adjudicator.rosters.posts.shelves import shelf_of
from adjudicator.rosters.posts.signs import COST, RANK, Kind, kind_of

SECTIONS = ("pet", "knows", "abilities", "actives", "tale")
_LONGEST_FIELD = 60


def blocks_of(lines: list[Line]) -> Iterator[tuple[Post, list[Line]]]:
    """Each with the headings that end it, which speak of the jutsu below."""
    for block in _blocks(lines):
        headings = _cut_headings(block)
        block.kind = _kind_of(block) if block.lines else None
        yield block, headings


def _blocks(lines: list[Line]) -> list[Post]:
    blocks: list[Post] = []
    for index, (line, below) in enumerate(pairwise([*lines, line_of(0, "")])):
        if (
            block := _block_from(line, below, blocks[-1])
            if blocks
            else started_by(line, True) or Post("", [line])
        ):
            block.index = index
            blocks.append(block)
        else:
            blocks[-1].lines.append(line)
    return blocks


def _block_from(line: Line, below: Line, last: Post) -> Post | None:
    above = last.lines[-1]
    if _is_subtitle(line, below, last):
        return None
    if start := started_by(line, after_blank=not above.raw or above.is_furniture or above.is_rule):
        return start
    is_apart = not above.raw or last.naming == "inline"
    if not line.label and len(line.raw) > _LONGEST_FIELD and is_apart and restates(line.raw, last.opening):
        return Post("", [line], is_stray=True)
    is_break = line.is_furniture or line.is_rule or line.label in SECTIONS or RANK_HEADING.fullmatch(line.raw)
    return Post("", [line]) if is_break else None


def _is_subtitle(line: Line, below: Line, title: Post) -> bool:
    """A rank on the line under a name is that jutsu's, unless a list starts below it."""
    if not (
        title.naming != "none" and title.lines[-1].raw and below.raw and RANK_HEADING.fullmatch(line.raw)
    ):
        return False
    is_whole = re.search(RANK, title.opening) or (
        COST.search(title.opening) and len(title.lines) > 1 and not title.lines[-1].label
    )
    return not (is_whole or below.is_rule or started_by(below, after_blank=False))


def _cut_headings(block: Post) -> list[Line]:
    start = len(block.lines)
    for index in reversed(range(start)):
        line = block.lines[index]
        if line.raw and ((line.label and line.value) or not _shelf_at(block, index)):
            break
        is_set_off = line.raw.startswith(("=", "#", "-")) or line.raw.endswith(":") or line.raw.isupper()
        if line.raw and (
            index == 0 or not block.lines[index - 1].raw or (is_set_off and kind_of(block.opening))
        ):
            start = index
    if 0 < start < len(block.lines) and kind_of(block.opening) == "characters":
        return []
    headings, block.lines = block.lines[start:], block.lines[:start]
    return headings


def _shelf_at(block: Post, index: int) -> bool:
    """A line by itself below a whole jutsu is a heading, whatever other words it has."""
    line, around = block.lines[index], block.lines[max(index - 1, 0) : index + 2]
    is_apart = index > 0 and sum(bool(one.raw) for one in around) == 1 and not line.raw.endswith(".")
    return bool(shelf_of(line.whole.text, loosely=is_apart and bool(COST.search(block.opening))))


def _kind_of(block: Post) -> Kind | None:
    """A sentence that introduces an entry has said what it is, but a jutsu may name a level too."""
    is_told = block.kind == "jutsu" or (block.kind and not re.search(RANK, block.lines[0].raw))
    return block.kind if is_told else kind_of(block.opening)
