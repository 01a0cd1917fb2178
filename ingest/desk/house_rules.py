"""How house rules differ from their rulebook, and changing the book or its readings under them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
import yaml
from sqlalchemy.orm import Session

from adjudicator.documents.spelling import fold
from adjudicator.documents.yaml_text import read_yaml
from adjudicator.rulesets.loading import RULESET_NAMES, builtin_ruleset, load_ruleset
from adjudicator.rulesets.model import Ruleset
from adjudicator.rulesets.readings import READINGS
from ingest.store.community import (
    DEFAULT_RULESET,
    community_rules_text,
    community_ruleset,
    get_setting,
    put_setting,
    set_community_rules,
)


@dataclass(frozen=True)
class HouseChanges:
    book: Ruleset
    # By option or rule: the value before, which is usually the book's, and the house's.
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
    return changes_between(_book_of(ruleset), ruleset)


def _book_of(ruleset: Ruleset) -> Ruleset:
    return builtin_ruleset(ruleset.name.partition("+")[0])


def changes_between(before: Ruleset, after: Ruleset) -> HouseChanges:
    old, new = msgspec.to_builtins(before.options), msgspec.to_builtins(after.options)
    levels = {
        rule: (before.rules.get(rule, "off"), after.rules.get(rule, "off"))
        for rule in before.rules | after.rules
    }
    return HouseChanges(
        _book_of(after),
        {option: (value, new[option]) for option, value in old.items() if new[option] != value},
        {rule: (was, now) for rule, (was, now) in levels.items() if was != now},
    )


def usual_answers(session: Session) -> dict[str, object]:
    """How each open point is read: here and now, or for another book's, as when that was last played by."""
    ruleset = community_ruleset(session)
    book = _book_of(ruleset).name
    return {
        reading.option: getattr(
            (ruleset if book in reading.rulesets else _last_under(session, reading.rulesets[0])).options,
            reading.option,
        )
        for reading in READINGS
    }


def _last_under(session: Session, book_name: str) -> Ruleset:
    return load_ruleset(get_setting(session, f"rules under {book_name}") or book_name)


def save_answers(session: Session, book_name: str, answers: Mapping[str, object]) -> None:
    old_book, text = _book_of(community_ruleset(session)).name, answered(session, book_name, answers)
    if old_book != book_name:
        put_setting(session, f"rules under {old_book}", community_rules_text(session) or DEFAULT_RULESET)
    set_community_rules(session, text)


def answered(session: Session, book_name: str, answers: Mapping[str, object]) -> str:
    """House rules for this book and these readings. All else that the house set stays set."""
    text, usual = community_rules_text(session) or DEFAULT_RULESET, usual_answers(session)
    ruleset, book = load_ruleset(text), builtin_ruleset(book_name)
    old_book, house = _book_of(ruleset).name, _as_written(text, ruleset)
    options = dict(house["options"])
    for reading in READINGS:
        option, answer = reading.option, answers.get(reading.option, usual[reading.option])
        if book_name not in reading.rulesets:
            if old_book != book_name:
                options.pop(option, None)
        elif answer != usual[option] or old_book not in reading.rulesets:
            options.pop(option, None)
            options |= {option: answer} if answer != getattr(book.options, option) else {}
    if old_book != book_name or options != house["options"]:
        parts = {"extends": book_name} | house | {"options": options}
        text = yaml.safe_dump({k: v for k, v in parts.items() if v}, sort_keys=False, allow_unicode=True)
    return text


def _as_written(text: str, ruleset: Ruleset) -> dict[str, Any]:
    """The title, options and rules that the house's text names, with the values that they came to."""
    document = read_yaml(text).value
    sections = {fold(key): node.value for key, node in document.items()} if isinstance(document, dict) else {}

    def keys_of(section: str) -> set[str]:
        return set(map(fold, keys)) if isinstance(keys := sections.get(section), dict) else set()

    rules = {
        rule: ruleset.rules.get(rule, "off") for name in RULESET_NAMES for rule in builtin_ruleset(name).rules
    }
    options = msgspec.to_builtins(ruleset.options)
    return {
        "title": ruleset.title if sections.get("title") or sections.get("name") else None,
        "options": {option: value for option, value in options.items() if fold(option) in keys_of("options")},
        "rules": {rule: level for rule, level in rules.items() if fold(rule) in keys_of("rules")},
    }
