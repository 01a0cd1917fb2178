"""How house rules differ from their rulebook."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
import yaml

from adjudicator.rulesets.loading import builtin_ruleset
from adjudicator.rulesets.model import Ruleset


@dataclass(frozen=True)
class HouseChanges:
    book: Ruleset
    # By option or rule: the book's value and the house's.
    options: dict[str, tuple[object, object]]
    rules: dict[str, tuple[str, str]]

    def __bool__(self) -> bool:
        return bool(self.options or self.rules)

    def about(self, rule: str, explanation: str) -> "HouseChanges":
        """The changes to one rule and to the options that its explanation names."""
        return HouseChanges(
            self.book,
            {option: values for option, values in self.options.items() if f"`{option}`" in explanation},
            {name: levels for name, levels in self.rules.items() if name == rule},
        )


def changes_from_book(ruleset: Ruleset) -> HouseChanges:
    book = builtin_ruleset(ruleset.name.partition("+")[0])
    printed, played = msgspec.to_builtins(book.options), msgspec.to_builtins(ruleset.options)
    levels = {
        rule: (book.rules.get(rule, "off"), ruleset.rules.get(rule, "off"))
        for rule in book.rules | ruleset.rules
    }
    return HouseChanges(
        book,
        {option: (value, played[option]) for option, value in printed.items() if played[option] != value},
        {rule: (was, now) for rule, (was, now) in levels.items() if was != now},
    )


def with_answers(ruleset: Ruleset, book_name: str, answers: Mapping[str, object]) -> str:
    """House rules on the chosen book with these open readings, keeping whatever else the house changed."""
    changes, book = changes_from_book(ruleset), builtin_ruleset(book_name)
    printed = msgspec.to_builtins(book.options)
    options = {option: now for option, (_, now) in changes.options.items()} | dict(answers)
    house = {
        "extends": book_name,
        "title": None if ruleset.title.startswith(changes.book.title) else ruleset.title,
        "options": {option: value for option, value in options.items() if value != printed[option]},
        "rules": {rule: now for rule, (_, now) in changes.rules.items()},
    }
    kept = {part: value for part, value in house.items() if value}
    return yaml.safe_dump(kept, sort_keys=False, allow_unicode=True)
