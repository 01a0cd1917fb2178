"""A table in a post, with a row for each character or jutsu, as the fields that each row stands for."""

import re
from collections.abc import Iterator

from adjudicator.rosters.posts.labels import labelled
from adjudicator.rosters.posts.lexicon import HP, STAT
from adjudicator.rosters.posts.words import Words

_NAMES = re.compile(r"(?i)(?:(?:jutsu|technique|character) )?name|jutsu|technique|character|shinobi|ninja")
_FIGURES = re.compile(rf"(?i){STAT}|{HP}|level|lvl|lv|dr|init|initiative")
_FEWEST_COLUMNS = 3


def unfolded(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Every line with its number. A row gives several."""
    header: list[str] = []
    for number, line in enumerate(lines, 1):
        cells = _cells(line)
        if _is_header(cells):
            header = ["Name", *cells[1:]]
        # An empty last cell leaves no trace.
        elif header and len(header) - len(cells) in (0, 1):
            if any(map(str.isalpha, cells[0])):
                fields = (f"{title}: {cell}" for title, cell in zip(header, cells, strict=False) if cell)
                yield from ((number, one) for one in ("", *fields, "----"))
        else:
            header = [] if len(cells) == 1 and len(line) > 30 else header
            yield number, line


def is_table_in_a_post(lines: list[str]) -> bool:
    """A spreadsheet has at most a title beside its rows, and may have columns that no post has."""
    headers = [cells for cells in map(_cells, lines) if _is_header(cells)]
    are_known = all(_is_known(title) for header in headers for title in header[1:])
    return bool(headers) and are_known and sum(bool(line) and "|" not in line for line in lines) > 1


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")]


def _is_header(cells: list[str]) -> bool:
    is_wide = len(cells) >= _FEWEST_COLUMNS and not any(re.search("[0-9:]", cell) for cell in cells)
    return is_wide and bool(_NAMES.fullmatch(cells[0])) and sum(map(_is_known, cells[1:])) >= 2


def _is_known(title: str) -> bool:
    return bool(labelled(Words(title))[0] or _FIGURES.fullmatch(title))
