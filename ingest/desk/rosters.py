"""Small edits to a roster, and how two rosters differ."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from adjudicator.documents.nodes import Mistake, Node, brief, quoted
from adjudicator.documents.values import fields_of
from adjudicator.rosters.fields import NOTHING, name_key, read_character, read_jutsu
from adjudicator.rosters.links import check_owners, relinked
from adjudicator.rosters.loading import merge_rosters
from adjudicator.rosters.model import Character, Jutsu, Roster
from parser.errors import InputError

Entry = Character | Jutsu
# By the roster's name for each kind of entry.
_READERS: dict[str, Callable[[Node], Entry]] = {"characters": read_character, "jutsu": read_jutsu}
# Lists whose items may hold commas.
ONE_A_LINE = ("aliases", "knows", "unchecked", "unread")
# Lists whose items have fields of their own.
_ROWS = ("abilities", "extra")


def entries(roster: Roster, kind: str) -> tuple[Entry, ...]:
    return roster.characters if kind == "characters" else roster.jutsu


def named(roster: Roster, kind: str, name: str) -> Entry | None:
    key = name_key(name)
    return next((entry for entry in entries(roster, kind) if name_key(entry.name) == key), None)


def find_entry(roster: Roster, kind: str, name: str) -> Entry | None:
    """By its name, or else by an alias."""
    key = name_key(name)
    aliased = (entry for entry in entries(roster, kind) if key in map(name_key, entry.aliases))
    return named(roster, kind, name) or next(aliased, None)


def without(roster: Roster, kind: str, name: str) -> Roster:
    kept = tuple(entry for entry in entries(roster, kind) if name_key(entry.name) != name_key(name))
    return replace(roster, **{kind: kept})


def with_entry(roster: Roster, kind: str, entry: Entry) -> Roster:
    listed = (*entries(without(roster, kind, entry.name), kind), entry)
    return check_owners(replace(roster, **{kind: listed}), "this entry")


def edited(roster: Roster, kind: str, old_name: str, entry: Entry) -> Roster:
    """With the entry in place of the one of the old name, unless it takes a name that is another's."""
    old, others = named(roster, kind, old_name), without(roster, kind, old_name)
    if named(others, kind, entry.name):
        raise InputError(f"The roster already has {entry.name}; edit that entry instead.")
    had = {name_key(spelt) for spelt in (old.name, *old.aliases)} if old else set()
    for spelt in (entry.name, *entry.aliases):
        if name_key(spelt) not in had:
            others = _freed(others, kind, spelt)
    return check_owners(relinked(roster, with_entry(others, kind, entry), old_name, entry))


def _freed(roster: Roster, kind: str, name: str) -> Roster:
    """A draft gives way, since it was only this entry under another spelling."""
    holder = find_entry(roster, kind, name)
    if holder and not holder.drafted:
        raise InputError(
            f"{quoted(name)} already means {brief(holder.name)}, and a name can mean only one entry."
        )
    return without(roster, kind, holder.name) if holder else roster


def flat_facts(entry: Entry) -> dict[str, str]:
    """What is known, as text by field, such as {"mods.dex": "15", "abilities.0.name": "Old Hand"}."""
    return dict(_flatten(msgspec.to_builtins(entry), ""))


def read_entry(kind: str, facts: Mapping[str, str]) -> Entry:
    """The reverse of `flat_facts`, checked like a roster file. A blank field is unknown."""
    if not facts.get("name", "").strip():
        raise InputError("The name is missing.")
    try:
        return _READERS[kind](_node({field: text.strip() for field, text in facts.items() if text.strip()}))
    except Mistake as mistake:
        raise InputError(f"{', '.join(mistake.path)}: {mistake.problem}") from None


def with_facts(roster: Roster, kind: str, name: str, facts: dict[str, str], known: Roster) -> Roster:
    """Sets some fields. An entry that this roster lacks starts from the one in `known`.

    That confirms a draft. A character keeps what the dice showed, and a jutsu only what the DM gives.
    """
    had = _facts_about(name, kind, roster, known)
    if had.pop("drafted", None) and kind == "jutsu":
        had = {field: text for field, text in had.items() if field in ("name", "aliases")}
    return with_entry(roster, kind, read_entry(kind, had | facts))


def with_alias(roster: Roster, kind: str, name: str, alias: str, known: Roster) -> Roster:
    """Makes the alias this entry's, and no other's. Another's own name stays theirs, unless a draft's."""
    entry = read_entry(kind, _facts_about(name, kind, roster, known))
    if name_key(alias) != name_key(entry.name) and (holder := named(roster, kind, alias)):
        if not holder.drafted:
            return roster
        roster = without(roster, kind, alias)

    entry = lacking_alias(entry, alias)
    if name_key(alias) != name_key(entry.name):
        entry = replace(entry, aliases=(*entry.aliases, alias))
    freed = tuple(lacking_alias(holder, alias) for holder in entries(roster, kind))
    return with_entry(replace(roster, **{kind: freed}), kind, entry)


def lacking_alias(entry: Entry, alias: str) -> Entry:
    return replace(entry, aliases=tuple(one for one in entry.aliases if name_key(one) != name_key(alias)))


def _facts_about(name: str, kind: str, *rosters: Roster) -> dict[str, str]:
    entry = next(filter(None, (find_entry(roster, kind, name) for roster in rosters)), None)
    return flat_facts(entry) if entry else {"name": name}


@dataclass(frozen=True)
class Difference:
    entry: Entry
    is_new: bool
    # The field, what it was and what it becomes.
    changes: list[tuple[str, str, str]]


def differences(before: Roster, after: Roster, kind: str) -> list[Difference]:
    """The entries of `after` that are new or changed."""
    known = {name_key(entry.name): entry for entry in entries(before, kind)}
    found = []
    for entry in entries(after, kind):
        if (old := known.get(name_key(entry.name))) != entry:
            found.append(Difference(entry, old is None, changes(old, entry)))
    return found


def changes(old: Entry | None, entry: Entry) -> list[tuple[str, str, str]]:
    was, now = _worded(old) if old else {"name": entry.name}, _worded(entry)
    return [(f, was.get(f, ""), now.get(f, "")) for f in now | was if was.get(f) != now.get(f)]


def todays(judged_with: Roster, saved: Roster, retired: Roster) -> Roster:
    """The saved roster, and whatever a fight had of its own that was never taken out of that."""
    gone = {name_key(name) for name in retired.dms}
    own = replace(judged_with, dms=tuple(name for name in judged_with.dms if name_key(name) not in gone))
    for kind in _READERS:
        gone = {name_key(entry.name) for entry in entries(retired, kind)}
        own = replace(own, **{kind: tuple(e for e in entries(own, kind) if name_key(e.name) not in gone)})
    return merge_rosters([own, saved])


def _worded(entry: Entry) -> dict[str, str]:
    """Like `flat_facts`, but a row is one fact, so that adding one does not seem to change the rest."""
    facts = {f: text for f, text in flat_facts(entry).items() if f.partition(".")[0] not in _ROWS}
    if "knows" in facts:
        facts["knows"] = facts["knows"].replace("\n", ", ")
    for extra in entry.extra if isinstance(entry, Jutsu) else ():
        parts = [f"{f} {text}" for f, text in _flatten(msgspec.to_builtins(extra), "") if f != "when"]
        title = f"extra when {extra.when}" if extra.when else "extra"
        facts[title] = ", ".join(filter(None, (facts.get(title), *parts))) or "no bonus"
    for ability in entry.abilities if isinstance(entry, Character) else ():
        parts = [f"{field} {text}" for field, text in _flatten(msgspec.to_builtins(ability), "")]
        facts[ability.name] = (
            "; ".join(filter(None, (facts.get(ability.name), ", ".join(parts[1:])))) or "ability"
        )
    return facts


def _flatten(facts: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for field, value in facts.items():
        if field in _ROWS:
            value = {str(number): row for number, row in enumerate(value)}
        if isinstance(value, dict) and value:
            yield from _flatten(value, f"{prefix}{field}.")
        elif isinstance(value, list | tuple):
            yield prefix + field, ("\n" if field in ONE_A_LINE else ", ").join(value) or NOTHING
        else:
            # An empty effect, such as a stun with no details, still says that there is one.
            yield prefix + field, "yes" if value is True or value == {} else str(value)


def _node(facts: Mapping[str, str]) -> Node:
    fields = {field: Node(text, 1) for field, text in facts.items() if "." not in field}
    for field in facts.keys() & ONE_A_LINE:
        fields[field] = Node([Node(line, 1) for line in facts[field].splitlines() if line.strip()], 1)
    for group in dict.fromkeys(field.partition(".")[0] for field in facts if "." in field):
        inner = _node({f.partition(".")[2]: text for f, text in facts.items() if f.startswith(f"{group}.")})
        fields[group] = Node(list(fields_of(inner).values()), 1) if group in _ROWS else inner
    return Node(fields, 1)
