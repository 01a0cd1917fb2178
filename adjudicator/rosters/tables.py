"""Characters or jutsu from a spreadsheet: one row each, under a header that names the fields."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from adjudicator.documents.nodes import Mistake, Node, quoted
from adjudicator.documents.spelling import fold, nearest
from adjudicator.documents.values import Fields, flag, is_blank, scalar
from adjudicator.rosters import fields
from adjudicator.rosters.grids import DELIMITERS, Row, csv_rows
from adjudicator.rosters.model import Character, Jutsu, Roster
from adjudicator.rosters.posts.jutsu import described
from adjudicator.rosters.posts.labels import LABELS

# Titles and notes may stand above the header.
HEADER_WITHIN = 20

# A field and, where it has parts, the part: ("stun", "dc").
Column = tuple[str, str]
_IGNORED: Column = ("", "")
_DM = Fields("a column", {"dm": flag})
# Servers keep prose under these headings too, such as "Uses: scouting". That is unread text, not a mistake.
_MAY_BE_PROSE = ("uses", "upkeep", "versus", "extra", "pierce", "dr", "cp_max", "rolled_rounds")


def _columns(entry: Fields, groups: dict[str, tuple[Fields, tuple[str, ...]]]) -> dict[str, Column]:
    columns = {word: (field, "") for word, field in entry.names.items()}
    for field, (parts, forms) in groups.items():
        columns |= {form.format(word): (field, part) for word, part in parts.names.items() for form in forms}
    return dict.fromkeys(fields.REMARKS | {"id", "no"}, _IGNORED) | columns


CHARACTER_COLUMNS = _columns(
    fields.CHARACTER,
    {"mods": (fields.MODS, ("{}", "{}mod", "{}modifier")), "abilities": (fields.ABILITY, ("ability{}",))},
) | {"ability": ("abilities", "name"), "abilities": ("abilities", "name"), "dm": ("dm", "")}
JUTSU_COLUMNS = (
    dict.fromkeys(("rpeffect", "requirements", "requirement", "prerequisites", "handseals"), _IGNORED)
    | {word: ("effect", word) for word, label in LABELS.items() if label == "effect"}
    | _columns(
        fields.JUTSU,
        {
            "bonus": (fields.BONUS, ("bonus{}", "{}bonus")),
            "dot": (fields.DOT, ("dot{}",)),
            "stun": (fields.STUN, ("stun{}",)),
            "penalty": (fields.PENALTY, ("penalty{}", "{}penalty")),
            "extra": (fields.EXTRA, ("extra{}",)),
        },
    )
    # As on the forums, a lone "Type" may hold a branch, a category or an element.
    | {"type": ("kinds", "")}
)


def _word(heading: str) -> str:
    return fold(re.sub(r"\([^()]*\)", "", heading[:200]))


def is_column(heading: str) -> bool:
    word = _word(heading)
    return (CHARACTER_COLUMNS.get(word) or JUTSU_COLUMNS.get(word) or _IGNORED) != _IGNORED


def _is_header(cells: list[str]) -> bool:
    """A header that lacks Name still counts, so that its rows are refused rather than passed over."""
    known = {CHARACTER_COLUMNS.get(word) or JUTSU_COLUMNS.get(word) for word in map(_word, cells)} - {None}
    return len(known) >= (min(len(cells), 2) if ("name", "") in known else 4)


def _header_index(rows: list[Row]) -> int | None:
    """The fullest header, since a title such as "Jutsu" passes for a header of one column."""
    headers = [i for i, (_, cells) in enumerate(rows[:HEADER_WITHIN]) if _is_header(cells)]
    return max(headers, key=lambda i: len(rows[i][1]) > 1, default=None)


def find_delimiter(text: str) -> str | None:
    """The delimiter under which the text has a header of several columns, if any."""
    for delimiter in DELIMITERS:
        with suppress(Mistake):
            for _, cells in islice(csv_rows(text, delimiter), HEADER_WITHIN):
                # A line of YAML such as "mods: {str: 1, dex: 2}" also has commas between known words.
                if len(cells) > 1 and not any(": " in cell for cell in cells) and _is_header(cells):
                    return delimiter
    return None


def has_names(text: str, delimiter: str) -> bool:
    with suppress(Mistake):
        for _, cells in islice(csv_rows(text, delimiter), HEADER_WITHIN):
            if len(cells) > 1 and _is_header(cells):
                return any(
                    ("name", "") in (CHARACTER_COLUMNS.get(word), JUTSU_COLUMNS.get(word))
                    for word in map(_word, cells)
                )
    return False


def read_table(rows: list[Row], title: str = "") -> Roster | None:
    """None when there is no header, as on a workbook's tab of notes."""
    if (index := _header_index(rows)) is None:
        return None
    number, header = rows[index]
    above = " ".join([title, *(cells[0] for _, cells in rows[:index])])
    about_jutsu = _about_jutsu(number, header, above.lower())
    columns = list(_read_header(number, header, about_jutsu))
    entries = _entries(rows[index + 1 :], header, columns)
    if about_jutsu:
        return Roster(jutsu=_all_jutsu(entries))
    return _characters(entries)


def _about_jutsu(number: int, header: list[str], title: str) -> bool:
    words = set(map(_word, header))
    # Characters have ranks too, and custom jutsu have owners.
    jutsu = len((words & JUTSU_COLUMNS.keys()) - CHARACTER_COLUMNS.keys() - {"rank"})
    characters = len((words & CHARACTER_COLUMNS.keys()) - JUTSU_COLUMNS.keys() - {"owner"})
    if jutsu != characters:
        return jutsu > characters
    if ("jutsu" in title) != ("character" in title):
        return "jutsu" in title
    if {"rank", "cp"} <= words and "dr" not in words:
        return True
    if words & {"owner", "dr"}:
        return False
    raise Mistake(
        number, 'these columns fit characters and jutsu alike; head the names "Character" or "Jutsu".'
    )


def _read_header(number: int, header: list[str], about_jutsu: bool) -> Iterator[Column | None]:
    """None stands for a column with no heading."""
    known = JUTSU_COLUMNS if about_jutsu else CHARACTER_COLUMNS | {"rank": _IGNORED}
    seen = set()
    for heading in header:
        column = _IGNORED if heading.startswith("#") else known.get(_word(heading))
        if column is None and heading:
            # A column such as "Users" is the sheet's own, and no slip for "Uses".
            likely = [c for c in known.values() if c[0] not in ("effect", *_MAY_BE_PROSE)]
            names = [" ".join(c).strip().removeprefix("mods ") for c in likely]
            guess = nearest(heading, [name.replace("abilities", "ability") for name in names if name])
            if guess or not about_jutsu:
                hint = f'did you mean "{guess}"? To' if guess else "to"
                raise Mistake(
                    number, f"{quoted(heading)} is not a column; {hint} skip it, put # before its heading."
                )
            column = ("unread", heading)
        if column in seen and column not in (None, _IGNORED):
            raise Mistake(number, f"the column {quoted(heading)} appears twice.")
        seen.add(column)
        yield column
    if ("name", "") not in seen:
        raise Mistake(number, 'no column is headed "Name".')


def _entries(
    rows: list[Row], header: list[str], columns: list[Column | None]
) -> Iterator[tuple[int, dict[Column, Node]]]:
    for number, cells in rows:
        # "#N/A" is a formula's error, not a comment.
        first = next(filter(None, cells))
        if cells == header or first.partition(" ")[0] == "#" or first.lower() in ("total", "totals"):
            continue
        entry = {}
        for index, cell in enumerate(cells):
            column = columns[index] if index < len(columns) else None
            if column == _IGNORED or is_blank(node := Node(cell, number)):
                continue
            if column is None:
                raise Mistake(number, f"{quoted(cell)} stands in a column with no heading.")
            entry[column] = node
        if entry:
            yield number, entry


def _nested(line: int, cells: dict[Column, Node]) -> dict[str, Node]:
    groups: dict[str, dict[str, Node]] = {}
    for (field, part), node in cells.items():
        if part:
            groups.setdefault(field, {})[part] = node
    whole = {field: node for (field, part), node in cells.items() if not part}
    return whole | {field: Node(parts, line) for field, parts in groups.items()}


def _all_jutsu(entries: Iterable[tuple[int, dict[Column, Node]]]) -> tuple[Jutsu, ...]:
    """A row that holds only an extra bonus belongs to the jutsu that it names, or else the one above."""
    rows: list[tuple[int, dict[Column, Node], list[Node]]] = []
    extras_of: dict[str, list[Node]] = {}
    for line, cells in entries:
        parts = {column: node for column, node in cells.items() if column[0] == "extra" and column[1]}
        row = {column: node for column, node in cells.items() if column not in parts}
        extras = list(_nested(line, parts).values())
        key = fields.name_key(scalar(row.get(("name", ""), Node("", line))))
        if extras and not row and rows:
            rows[-1][2].extend(extras)
        elif extras and len(row) == 1 and key in extras_of:
            extras_of[key].extend(extras)
        else:
            rows.append((line, row, extras))
            extras_of[key] = extras
    return fields.distinct([(line, _jutsu(line, row, extras)) for line, row, extras in rows])


def _jutsu(line: int, cells: dict[Column, Node], extras: list[Node]) -> Jutsu:
    prose = {
        (field, ""): ("unread", field.replace("_", " ").title())
        for field in _MAY_BE_PROSE
        if (field, "") in cells and not fields.is_readable(field, cells[field, ""])
    }
    cells = {prose.get(column, column): node for column, node in cells.items()}
    kinds = scalar(cells.get(("kinds", ""), Node("", line)))
    effect = "\n".join(scalar(node) for (field, _), node in cells.items() if field == "effect")
    unread = tuple(
        f"{part}) {scalar(node)}" for (field, part), node in cells.items() if field == "unread" and part
    )
    plain = {
        c: node
        for c, node in cells.items()
        if c[0] not in ("kinds", "effect", "unread") or c == ("unread", "")
    }
    jutsu = fields.read_jutsu(Node(_nested(line, plain) | {"extra": Node(extras, line)}, line))
    if kinds or effect:
        jutsu = described(jutsu, kinds, effect)
    return replace(jutsu, unread=jutsu.unread + unread)


def _characters(entries: Iterable[tuple[int, dict[Column, Node]]]) -> Roster:
    """A row that holds only an ability belongs to the character that it names, or else the one above."""
    dms = []
    sheets: list[tuple[int, dict[str, Node], list[Node]]] = []
    abilities_of: dict[str, list[Node]] = {}
    for line, cells in entries:
        row = _nested(line, cells)
        ability, dm = row.pop("abilities", None), row.pop("dm", None)
        name = scalar(row["name"]) if "name" in row else ""
        if dm and _DM(Node({"dm": dm}, line))["dm"] and name:
            dms.append(fields.read_character(row["name"]).name)
            if len(row) == 1 and not ability:
                continue
        if ability and not row and sheets:
            sheets[-1][2].append(ability)
        elif ability and len(row) == 1 and fields.name_key(name) in abilities_of:
            abilities_of[fields.name_key(name)].append(ability)
        else:
            sheets.append((line, row, [ability] if ability else []))
            abilities_of[fields.name_key(name)] = sheets[-1][2]
    characters: list[tuple[int, Character]] = [
        (line, fields.read_character(Node(row | {"abilities": Node(abilities, line)}, line)))
        for line, row, abilities in sheets
    ]
    return Roster(dms=tuple(dms), characters=fields.distinct(characters))
