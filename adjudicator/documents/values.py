"""Readers that turn a node into a value, or raise a Mistake that says what was expected."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from typing import Any, TypeVar

from adjudicator.documents.nodes import Mistake, Node, quoted
from adjudicator.documents.spelling import fold, suggestion

T = TypeVar("T")
Reader = Callable[[Node], T]

MAX_TEXT = 200
YES = frozenset({"true", "yes", "y", "on", "x", "1", "wahr", "vrai"})
NO = frozenset({"false", "no", "n", "off", "0", "falsch", "faux"})
# What people write in a cell that they mean to leave empty.
_BLANKS = frozenset({"", "-", "–", "—", "?", "n/a", "none", "unknown"})
# Colour codes, control characters and bold marks that come along when a name is copied.
_DEBRIS = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\u200b]|\*\*+")
_DASHES = str.maketrans("−–—", "---")


def is_blank(node: Node) -> bool:
    return node.value is None or (isinstance(node.value, str) and node.value.strip().lower() in _BLANKS)


def scalar(node: Node) -> str:
    if isinstance(node.value, str):
        value = node.value.strip()
        # A word processor curls the quotes that YAML would have removed.
        return value[1:-1].strip() if value[:1] + value[-1:] in ("“”", "‘’") else value
    kind = (
        "nothing" if node.value is None else "a list" if isinstance(node.value, list) else "a set of fields"
    )
    raise Mistake(node.line, f"this needs a single value, not {kind}.")


def text(node: Node) -> str:
    if isinstance(node.value, dict) and len(node.value) == 1:
        # YAML takes [Katon: Ember Lance] for a field and its value.
        [(before, after)] = node.value.items()
        node = Node(f"{before}: {scalar(after)}", node.line)
    value = " ".join(_DEBRIS.sub("", scalar(node)).split())
    if len(value) > MAX_TEXT:
        raise Mistake(node.line, f"{quoted(value)} is longer than {MAX_TEXT} characters.")
    return value


def signs(value: str) -> str:
    """A number or sum with plain minus signs and no spaces around its signs."""
    return re.sub(
        r" ?([+-]) ?", r"\1", " ".join(unicodedata.normalize("NFKC", value).translate(_DASHES).split())
    )


def unscientific(value: str) -> str:
    """A spreadsheet may save 20 as 2.0E+01."""
    if not re.fullmatch(r"[+-]?[0-9](?:[.,][0-9]{1,20})?[eE][+-]?0{0,2}[0-9]", value):
        return value
    return f"{Decimal(value.replace(',', '.')).normalize():f}"


def number(low: int, high: int, unit: str = "") -> Reader[int]:
    """A whole number within bounds. `unit` is a pattern for the words that may follow it, as in "6 CP"."""

    def read(node: Node) -> int:
        typed = scalar(node)
        digits = typed
        if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
            found = re.fullmatch(
                rf"([+-]?[0-9]{{1,30}})(?:[.,]00?)? ?(?:{unit})?", unscientific(signs(typed)).lower()
            )
            if not found:
                raise Mistake(node.line, f"{quoted(typed)} is not a whole number.")
            digits = found[1]
        if not low <= (value := int(digits)) <= high:
            raise Mistake(node.line, f"{value} is out of range; it must be from {low} to {high}.")
        return value

    return read


def flag(node: Node) -> bool:
    word = fold(scalar(node))
    if word not in YES and word not in NO:
        raise Mistake(node.line, f"{quoted(scalar(node))} must be yes or no.")
    return word in YES


def spellings(names: Iterable[str], others: Mapping[str, str] | None = None) -> dict[str, str]:
    """Folded word -> its proper name. `others` gives a name's other spellings, separated by spaces."""
    table = {fold(name): name for name in names}
    for name, words in (others or {}).items():
        table.update(dict.fromkeys(words.split(), name))
    return table


def choice(what: str, table: Mapping[str, str]) -> Reader[str]:
    def read(node: Node) -> str:
        typed = scalar(node)
        if (name := table.get(fold(typed))) is None:
            raise Mistake(node.line, f"{quoted(typed)} is not {what}{suggestion(typed, table.values())}")
        return name

    return read


def several(read: Reader[T], separators: str = r"[,;/|&\n]|\band\b|\bor\b") -> Reader[tuple[T, ...]]:
    """A list, or one value, or values with commas between them."""

    def read_all(node: Node) -> tuple[T, ...]:
        if isinstance(node.value, str):
            items = [Node(part, node.line) for part in re.split(f"(?i){separators}", node.value)]
        else:
            items = node.value if isinstance(node.value, list) else [node]
        return tuple(dict.fromkeys(read(item) for item in items if not is_blank(item)))

    return read_all


def fields_of(node: Node) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        found = quoted(node.value) if isinstance(node.value, str) else "a list"
        raise Mistake(node.line, f'this needs the form "field: value", not {found}.')
    return node.value


class Fields:
    """Reads a set of named fields, each with its own reader. Blank fields are left out.

    An error names the field at fault, unless it is one of `sections`, which only group other things.
    """

    def __init__(
        self,
        what: str,
        readers: Mapping[str, Reader[Any]],
        others: Mapping[str, str] | None = None,
        *,
        ignored: Collection[str] = (),
        keep_blank: Collection[str] = (),
        sections: Collection[str] = (),
    ) -> None:
        self.what = what
        self.readers = readers
        self.names = spellings(readers, others)
        self._ignored = ignored
        self._keep_blank = keep_blank
        self._sections = sections

    def __call__(self, node: Node) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, child in fields_of(node).items():
            name = key if key in self.readers else self.names.get(fold(key))
            if name is None:
                if fold(key) in self._ignored:
                    continue
                raise Mistake(child.line, f"{quoted(key)} is not {self.what}{self._hint(key)}")
            if name in values:
                raise Mistake(child.line, f"{quoted(name)} is given twice.")
            if is_blank(child) and name not in self._keep_blank:
                continue
            try:
                values[name] = self.readers[name](child)
            except Mistake as mistake:
                if name not in self._sections:
                    mistake.path.insert(0, name)
                raise
        return values

    def _hint(self, key: str) -> str:
        return "; put a space after the colon." if ":" in key else suggestion(key, self.readers)
