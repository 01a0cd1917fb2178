"""A stretch of a post that remembers where it stands, and the record of what was made of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from adjudicator.documents.nodes import Mistake, Node
from adjudicator.documents.values import Fields
from adjudicator.rosters.model import Character, Jutsu

# An entry's facts by their path, such as "stun.dc", with values as they would be typed in YAML.
Facts = dict[str, Any]

_SENTENCE_END = re.compile(
    r"(?i)(?<!\bvs)(?<!\blvl)(?<!\blv)(?<!\bmax)(?<!\binit)"
    r"(?<!\be\.g)(?<!\bi\.e)(?<! )(?!\? [0-9]+$)[.!?]{1,5}(?: |$)"
)


@dataclass(frozen=True)
class Words:
    text: str
    start: int = 0

    def __bool__(self) -> bool:
        return bool(self.text)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def cut(self, start: int, end: int | None = None) -> "Words":
        """A part of it, without the punctuation at its edges."""
        part = self.text[start:end]
        trimmed = re.sub(r"^(?:[ ,;:|]|- )+", "", part)
        return Words(trimmed.rstrip(" ,;:|."), self.start + start + len(part) - len(trimmed))

    def group(self, found: re.Match[str], name: int | str = 0) -> "Words":
        return self.cut(*found.span(name))

    def split(self, gap: re.Pattern[str]) -> Iterator["Words"]:
        start = 0
        for found in gap.finditer(self.text):
            yield from filter(None, [self.cut(start, found.start())])
            start = found.end()
        yield from filter(None, [self.cut(start)])

    def sentences(self) -> Iterator["Words"]:
        return self.split(_SENTENCE_END)


class Mark(Struct, frozen=True, order=True, array_like=True):
    start: int
    end: int
    read: bool


class Reading(Struct, frozen=True):
    """One entry beside the post that it came from."""

    entry: Character | Jutsu
    post: str = ""
    marks: tuple[Mark, ...] = ()
    doubts: tuple[str, ...] = ()


@dataclass
class Ledger:
    """What has been read of one entry, and from which words."""

    fields: Fields
    facts: Facts = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def accepts(self, facts: Mapping[str, Any]) -> bool:
        try:
            self.fields(node_of(facts))
        except Mistake:
            return False
        return True

    def note(self, facts: Mapping[str, Any], *sources: Words) -> bool:
        """Takes all of these facts or none: each must be valid, and agree with what is known."""
        clash = any(self.facts.get(path, new) != new for path, new in facts.items() if type(new) is not list)
        if clash or not self.accepts(facts):
            return False
        for path, value in facts.items():
            if isinstance(value, list):
                self.facts.setdefault(path, []).extend(value)
            else:
                self.facts[path] = value
        self.marks += [Mark(words.start, words.end, True) for words in sources]
        return True

    def leave(self, words: Words, label: str = "") -> None:
        self.facts.setdefault("unread", []).append(label + words.text)
        self.marks.append(Mark(words.start, words.end, False))

    def values(self) -> dict[str, Any]:
        return self.fields(node_of(self.facts))


def node_of(value: Any) -> Node:
    if isinstance(value, list | tuple):
        return Node([node_of(item) for item in value], 0)
    if not isinstance(value, Mapping):
        return Node(str(value), 0)
    nested: dict[str, Any] = {}
    # "stun: yes" gives way to "stun.dc: 18".
    groups = {path.partition(".")[0] for path in value if "." in path}
    for path, item in value.items():
        name, _, part = path.partition(".")
        if part:
            nested.setdefault(name, {})[part] = item
        elif name not in groups:
            nested[name] = item
    return Node({name: node_of(item) for name, item in nested.items()}, 0)
