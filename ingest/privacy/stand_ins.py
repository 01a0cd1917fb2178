"""Covers a name wherever a fight's view holds it."""

from collections.abc import Mapping
from typing import Any

import regex

# These hold the report's own words, which an account might happen to be called.
_FIXED = frozenset(
    (
        "id",
        "rule",
        "ruleset",
        "level",
        "kind",
        "channel",
        "source",
        "about",
        "field",
        "purpose",
        "stat",
        "outcome",
        "what",
        "withheld",
    )
)


class StandIns:
    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = {name.casefold(): stand_in for name, stand_in in names.items()}
        self.pattern = regex.compile(
            r"(?<!\w)@?(?P<name>\L<names>)(?!\w)", regex.IGNORECASE, names=list(names)
        )

    def of(self, found: regex.Match[str]) -> str:
        return self._names.get(found["name"].casefold(), "someone")

    def throughout(self, value: Any) -> Any:
        """`value` is as `msgspec.to_builtins` gives it."""
        if isinstance(value, dict):
            return {field: one if field in _FIXED else self.throughout(one) for field, one in value.items()}
        if isinstance(value, list | tuple):
            return [self.throughout(one) for one in value]
        return self.pattern.sub(self.of, value) if isinstance(value, str) else value
