"""What a YAML file, a spreadsheet or a forum post becomes before its values are read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from parser.decoding import decode, tidy
from parser.errors import InputError


class Node(Struct, frozen=True):
    """Scalars stay text until their field is known, so a character named No is not `false`."""

    value: "str | list[Node] | dict[str, Node] | None"
    line: int


class Mistake(Exception):
    """A fault at one line. `path` gathers the entry and field while it travels outward."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line
        self.problem = problem
        self.path: list[str] = []


def text_of(data: bytes | str, source: str) -> str:
    """The text, however it was saved, with plain line ends."""
    try:
        text = decode(data) if isinstance(data, bytes) else tidy(data)
    except InputError as error:
        cause = str(error)
        raise InputError(f"Cannot use {source}: {cause[:1].lower()}{cause[1:]}") from None
    if "```" in text:
        # Copied from a Discord code block. The lines stay, so that their numbers do.
        text = re.sub(r"(?m)^```\w{0,10} *$", "", text)
    if not text.strip():
        raise InputError(f"Cannot use {source}: it is empty.")
    return text


@contextmanager
def located(source: str, unit: str = "Line") -> Iterator[None]:
    """Word a Mistake as the one sentence that the user sees."""
    try:
        yield
    except Mistake as mistake:
        where = f" ({', '.join(mistake.path)})" if mistake.path else ""
        raise InputError(f"{unit} {mistake.line} of {source}{where}: {mistake.problem}") from None


def brief(text: str) -> str:
    """The user's text, short and on one line."""
    plain = " ".join("".join(c if c.isprintable() else " " for c in text[:200]).split())
    return plain if len(plain) <= 60 else plain[:57] + "..."


def quoted(text: str) -> str:
    return f'"{brief(text)}"'
