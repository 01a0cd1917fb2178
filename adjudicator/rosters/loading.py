"""Reading a roster in any of its forms, joining rosters, and writing one out."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
import yaml

from adjudicator.documents.nodes import located, quoted, text_of
from adjudicator.documents.yaml_text import read_yaml
from adjudicator.rosters.fields import name_key, read_roster
from adjudicator.rosters.links import check_owners
from adjudicator.rosters.model import Character, Jutsu, Roster
from adjudicator.rosters.posts.words import Reading
from parser.errors import InputError

MAX_BYTES = 5_000_000

Entry = TypeVar("Entry", Character, Jutsu)

_YAML_SECTION = re.compile(r"(?im)^ {0,8}(?:characters|jutsu|dms) ?:")
_HOUSE_RULES = re.compile(r"(?m)^extends: (?:elements|narutoverse)\b|^ +ability_cap: \d")
# YAML with a misspelt or missing section, or JSON: reading it as YAML gives the most useful error.
_LIKE_YAML = re.compile(r"(?:[ \t]*+(?:#.*|---)?\n)*+\s*+(?:\Z|#|\{|- |\w+:[ \t]*+[\n\[])")
_YAML_ENTRY = re.compile(
    r"(?m)\A\s*+\{(?!\{)|^[ \t]*+- \{?name ?:|\A(?:[ \t]*+(?:#.*|---)?\n)*+"
    r"(?i:characters|jutsu|dms) ?:[ \t]*+(?:\n[ \t-]|[\[{])"
)


def load_roster(data: bytes | str, source: str = "the roster") -> Roster:
    """`source` is what errors call it, such as the file's name."""
    return load_with_warnings(data, source)[0]


def load_with_warnings(data: bytes | str, source: str) -> tuple[Roster, list[str]]:
    """Where nobody can be asked for a name, an entry that lacks one is left out with a warning."""
    roster, readings = load_with_posts(data, source)
    nameless = [one.doubts[0] for one in readings if not one.entry.name]
    advice = 'Put a line such as "Name: Aoi Kaze" above it.'
    if nameless and roster == Roster():
        raise InputError(f"Cannot use {source}. {nameless[0]} {advice}")
    return roster, [f"An entry of {source} was left out. {doubt} {advice}" for doubt in nameless]


def load_with_posts(data: bytes | str, source: str) -> tuple[Roster, list[Reading]]:
    """The roster and, if it came from a forum page, how each entry was read, even one with no name."""
    read = _read_any(data, source)
    if isinstance(read, Roster):
        return check_owners(read, source), []
    entries = [reading.entry for reading in read if reading.entry.name]
    characters = tuple(entry for entry in entries if isinstance(entry, Character))
    jutsu = tuple(entry for entry in entries if isinstance(entry, Jutsu))
    return check_owners(Roster(characters=characters, jutsu=jutsu), source), read


def _read_any(data: bytes | str, source: str) -> Roster | list[Reading]:
    if len(data) > MAX_BYTES:
        raise InputError(f"Cannot use {source}: a roster may be at most {MAX_BYTES // 1_000_000} MB.")
    if isinstance(data, bytes) and data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, source)
    if isinstance(data, bytes) and data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"Cannot use {source}: it is an old or locked Office file; save it as xlsx or CSV.")
    text = text_of(data, source)
    if _HOUSE_RULES.search(text):
        raise InputError(f"Cannot use {source} as a roster: it holds house rules.")
    yaml_error = None
    if _LIKE_YAML.match(text) or _YAML_SECTION.search(text):
        try:
            with located(source):
                return read_roster(read_yaml(text))
        except InputError as error:
            # "Jutsu:" may just as well be the title of a spreadsheet or a forum post.
            yaml_error = error
    return _read_other_text(text, source, yaml_error)


def _read_other_text(text: str, source: str, yaml_error: InputError | None) -> Roster | list[Reading]:
    # Imported here, so that checking a log against YAML does not wait for them.
    from adjudicator.rosters import grids, tables
    from adjudicator.rosters.posts.page import plain_lines
    from adjudicator.rosters.posts.reading import read_page
    from adjudicator.rosters.posts.rows import is_table_in_a_post

    delimiter = tables.find_delimiter(text)
    # A sheet's own table of stats has no column of names.
    if delimiter and (
        not tables.has_names(text, delimiter) or is_table_in_a_post(plain_lines(text), tables.is_column)
    ):
        with located(source):
            readings = read_page(text)
        if any(one.entry.name for one in readings):
            return readings
    if delimiter:
        with located(source, "Row"):
            return tables.read_table(list(grids.csv_rows(text, delimiter))) or Roster()
    # YAML with a mistake in it must be refused, not read loosely as a post.
    if not (yaml_error and _YAML_ENTRY.search(text)):
        with located(source):
            if readings := read_page(text):
                return readings
    raise yaml_error or InputError(
        f'Cannot use {source}: it is not YAML with "characters:" or "jutsu:", a '
        "spreadsheet with a Name column, a sheet such as "
        '"Name: Aoi Kaze, Level: 12, HP: 40, DEX +6", or a jutsu such as "Gust (D-Rank): 3 CP, 1d6 damage".'
    )


def _read_workbook(data: bytes, source: str) -> Roster:
    from adjudicator.rosters import grids, tables

    with located(source, "Row"):
        sheets = grids.xlsx_sheets(data, source)
    rosters = []
    for title, rows in sheets:
        with located(f"the tab {quoted(title)} in {source}" if len(sheets) > 1 else source, "Row"):
            if (roster := tables.read_table(rows, title)) is not None:
                rosters.append(roster)
    if not rosters:
        raise InputError(f"Cannot use {source}: no tab has a header row with a Name column.")
    return _joined(rosters)


def merge_rosters(rosters: Iterable[Roster]) -> Roster:
    """A later entry replaces an earlier one of the same name, but a draft never replaces a confirmed one."""
    return check_owners(_joined(rosters), "these rosters together")


def _joined(rosters: Iterable[Roster]) -> Roster:
    dms: dict[str, str] = {}
    characters: dict[str, Character] = {}
    jutsu: dict[str, Jutsu] = {}
    for roster in rosters:
        dms.update({name_key(name): name for name in roster.dms})
        _overlay(characters, roster.characters)
        _overlay(jutsu, roster.jutsu)
    return Roster(dms=tuple(dms.values()), characters=tuple(characters.values()), jutsu=tuple(jutsu.values()))


def _overlay(known: dict[str, Entry], entries: Iterable[Entry]) -> None:
    for entry in entries:
        earlier = known.get(key := name_key(entry.name))
        if earlier is None or earlier.drafted or not entry.drafted:
            known[key] = entry


class _Dumper(yaml.SafeDumper):
    """Writes the layout that the docs show: one field a line, short lists and effects inline."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_dict(self, data: Any) -> yaml.MappingNode:
        inline = not data.keys() & {"name", "dms", "characters", "jutsu"}
        return self.represent_mapping("tag:yaml.org,2002:map", data, flow_style=inline)


_Dumper.add_representer(dict, _Dumper.represent_dict)


def dump_roster(roster: Roster, *, ascii_only: bool = False) -> str:
    facts = msgspec.to_builtins(roster) or {"characters": [], "jutsu": []}
    return yaml.dump(
        facts,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=not ascii_only,
        default_flow_style=None,
        width=200,
    )
