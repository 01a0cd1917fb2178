"""A table in a post, with a row or a column for each character or jutsu, as the fields that it stands for."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from adjudicator.rosters.posts.labels import labelled
from adjudicator.rosters.posts.lexicon import HP, STAT
from adjudicator.rosters.posts.words import Words

_NAMES = re.compile(
    r"(?i)(?:(?:jutsu|technique|character|char) )?name|jutsu|technique|character|shinobi|ninja|who|move"
    r"|fighter|npc"
)
_FIGURES = re.compile(
    rf"(?i)(?:max )?(?:{STAT}|{HP}|level|lvl|lv|dr|init|initiative|crit(?: range)?|hides)(?: mod)?\.?"
)
_FEWEST_COLUMNS = 3
_MOST_ROWS = 40


def unfolded(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Every line with its number. A row gives several."""
    header: list[str] = []
    taken = 0
    for number, line in enumerate(lines, 1):
        cells = _cells(line)
        if number <= taken:
            continue
        if rows := _rows_under_names(cells, lines[number : number + _MOST_ROWS]):
            taken, header = number + len(rows), []
            yield from ((number, one) for one in _by_column(cells, rows))
        elif _is_header(cells):
            header = cells
        # An empty last cell leaves no trace.
        elif header and len(header) - len(cells) in (0, 1):
            yield from ((number, one) for one in _fields(header, cells))
        else:
            header = [] if len(cells) == 1 and len(line) > 30 else header
            yield number, line


def is_table_in_a_post(lines: list[str], is_column: Callable[[str], bool]) -> bool:
    """A spreadsheet has only titles beside its rows, and may have columns that no post has."""
    headers = [cells for cells in map(_cells, lines) if _is_header(cells)]
    unknown = [title for header in headers for title in header if not is_field_name(title)]
    said = [line for line in lines if line]
    if not headers or any(map(is_column, unknown)):
        return False
    is_drawn = any(re.fullmatch(r"[-:| ]*-\|?[-:| ]*", line) and "|" in line for line in said)
    has_talk = sum("|" not in line for line in said) > 1
    return has_talk and (not unknown or is_drawn or "|" not in said[-1])


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")]


def _fields(header: list[str], cells: list[str]) -> list[str]:
    at = _name_column(header)
    if at >= len(cells) or not any(map(str.isalpha, cells[at])):
        return []
    others = [pair for index, pair in enumerate(zip(header, cells, strict=False)) if index != at]
    return ["", f"Name: {cells[at]}", *(f"{title}: {cell}" for title, cell in others if cell), "----"]


def _name_column(header: list[str]) -> int:
    """With no such heading, the names are in the first column that is nothing else."""
    named = (index for index, title in enumerate(header) if _NAMES.fullmatch(title))
    unknown = (
        index for index, title in enumerate(header[:2]) if title.isalpha() and not is_field_name(title)
    )
    return next(named, next(unknown, -1))


def _is_header(cells: list[str]) -> bool:
    is_wide = len(cells) >= _FEWEST_COLUMNS and not any(re.search("[0-9:]", cell) for cell in cells)
    return is_wide and sum(map(is_field_name, cells)) >= _FEWEST_COLUMNS and _name_column(cells) >= 0


def is_field_name(title: str) -> bool:
    return bool(labelled(Words(title))[0] or _FIGURES.fullmatch(title) or _NAMES.fullmatch(title))


def _rows_under_names(cells: list[str], below: list[str]) -> list[list[str]]:
    """Where the names run along the top, and the fields down the side."""
    if len(cells) < 2 or any(is_field_name(cell) or re.search("[0-9:]|^$", cell) for cell in cells[1:]):
        return []
    rows = list(takewhile(lambda row: len(row) >= _FEWEST_COLUMNS or row == [""], map(_cells, below)))
    fields = [row for row in rows if row[0] and is_field_name(row[0])]
    is_whole = any(re.fullmatch(rf"(?i)level|lvl|{HP}|rank|cost", row[0]) for row in fields)
    return rows if is_whole and len(fields) >= 3 and len(fields[0]) - len(cells) in (0, 1) else []


def _by_column(names: list[str], rows: list[list[str]]) -> Iterator[str]:
    width = max(map(len, rows))
    for column, name in enumerate(names[-(width - 1) :], 1):
        filled = [row for row in rows if len(row) > column and any(map(str.isalpha, row[0]))]
        yield from _fields(["Name", *(row[0] for row in filled)], [name, *(row[column] for row in filled)])
