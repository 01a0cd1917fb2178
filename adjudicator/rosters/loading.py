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
from parser.errors import InputError

MAX_BYTES = 5_000_000

Entry = TypeVar("Entry", Character, Jutsu)

_YAML_SECTION = re.compile(r"(?im)^ {0,8}(?:characters|jutsu|dms) ?:")
# YAML with a misspelt or missing section, or JSON: reading it as YAML gives the most useful error.
_LIKE_YAML = re.compile(r"(?:[ \t]*+(?:#.*|---)?\n)*+\s*+(?:\Z|#|\{|- |\w+:[ \t]*+[\n\[])")


def load_roster(data: bytes | str, source: str = "the roster") -> Roster:
    """`source` is what errors call it, such as the file's name."""
    return check_owners(_read_any(data, source), source)


def _read_any(data: bytes | str, source: str) -> Roster:
    if len(data) > MAX_BYTES:
        raise InputError(f"Cannot use {source}: a roster may be at most {MAX_BYTES // 1_000_000} MB.")
    if isinstance(data, bytes) and data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, source)
    if isinstance(data, bytes) and data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"Cannot use {source}: it is an old or locked Office file; save it as xlsx or CSV.")
    text = text_of(data, source)
    yaml_error = None
    if _LIKE_YAML.match(text) or _YAML_SECTION.search(text):
        try:
            with located(source):
                return read_roster(read_yaml(text))
        except InputError as error:
            # "Jutsu:" may just as well be the title of a spreadsheet or a forum post.
            yaml_error = error
    return _read_other_text(text, source, yaml_error)


def _read_other_text(text: str, source: str, yaml_error: InputError | None) -> Roster:
    # Imported here, so that checking a log against YAML does not wait for them.
    from adjudicator.rosters import forum, grids, tables

    with located(source, "Row"):
        if delimiter := tables.find_delimiter(text):
            return tables.read_table(list(grids.csv_rows(text, delimiter))) or Roster()
    with located(source):
        if forum.is_post(text):
            return forum.read_posts(text)
    raise yaml_error or InputError(
        f'Cannot use {source}: it is not YAML with "characters:" or "jutsu:", a spreadsheet with a Name '
        'column and at least one other, or forum jutsu that start with "Name)".'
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
