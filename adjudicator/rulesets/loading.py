"""The built-in rulesets, and house rules that extend one."""

from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from adjudicator.documents.nodes import Mistake, Node, located, quoted, text_of
from adjudicator.documents.spelling import fold, suggestion
from adjudicator.documents.values import Fields, Reader, choice, fields_of, scalar, spellings, text
from adjudicator.documents.yaml_text import read_yaml
from adjudicator.report import Level
from adjudicator.rulesets.model import Options, Ruleset
from adjudicator.rulesets.options import read_options
from parser.errors import InputError

RULESET_NAMES = ("elements", "narutoverse")
MAX_BYTES = 100_000

_LEVELS: tuple[Level, ...] = ("note", "review", "violation")
_setting = choice(
    "a setting for a rule", spellings(("on", "off", *_LEVELS), {"on": "true yes borrow", "off": "false no"})
)


@cache
def builtin_ruleset(name: str) -> Ruleset:
    if name not in RULESET_NAMES:
        raise InputError(f"{quoted(name)} is not a ruleset{suggestion(name, RULESET_NAMES)}")
    path = Path(__file__).with_name(f"{name}.yaml")
    with located(path.name):
        book = Fields(
            "part of a ruleset", {"name": text, "title": text, "rules": _levels, "options": _options}
        )
        return Ruleset(**book(read_yaml(path.read_text(encoding="utf-8"))))


def _levels(node: Node) -> dict[str, str]:
    return {rule: scalar(level) for rule, level in fields_of(node).items()}


def _options(node: Node) -> Options:
    return Options(**read_options(node))


def load_ruleset(data: bytes | str, source: str = "the house rules") -> Ruleset:
    """A built-in ruleset by name, or house rules from their YAML. Never reads a path."""
    if len(data) > MAX_BYTES:
        raise InputError(f"Cannot use {source}: the limit is {MAX_BYTES // 1000} kB.")
    typed = text_of(data, source)
    if ":" not in typed and "\n" not in typed.strip():
        return builtin_ruleset(fold(typed) if fold(typed) in RULESET_NAMES else typed.strip())
    with located(source):
        return _house_rules(read_yaml(typed))


def _house_rules(document: Node) -> Ruleset:
    if document.value is None:
        raise Mistake(1, 'there are only comments; start with "extends: elements".')
    for key, node in fields_of(document).items():
        for section, names in (("options", read_options.names), ("rules", _read_rules().names)):
            if fold(key) in names:
                raise Mistake(node.line, f'{quoted(key)} belongs under "{section}:", indented by two spaces.')
    readers: dict[str, Reader[Any]] = {
        "extends": choice("a ruleset", spellings(RULESET_NAMES)),
        "title": text,
        "options": read_options,
        "rules": _read_rules(),
    }
    house = Fields("part of house rules", readers, {"title": "name"}, sections={"options", "rules"})(document)
    if "extends" not in house:
        raise Mistake(
            document.line, 'the book is missing; add "extends: elements" or "extends: narutoverse".'
        )
    base = builtin_ruleset(house["extends"])
    changed = house.get("options", {})
    if "branch_stats" in changed:
        changed["branch_stats"] = base.options.branch_stats | changed["branch_stats"]
    rules = {rule: level for rule, level in (base.rules | house.get("rules", {})).items() if level}
    options = replace(base.options, **changed)
    if rules == base.rules and options == base.options and "title" not in house:
        return base
    title = house.get("title", f"{base.title} with house rules")
    return Ruleset(name=f"{base.name}+house", title=title, rules=rules, options=options)


@cache
def _read_rules() -> Fields:
    """Either book's rules may be named, which is how one is borrowed."""
    highest = {rule: level for name in RULESET_NAMES for rule, level in builtin_ruleset(name).rules.items()}
    return Fields("a rule", {rule: _rule_level(level) for rule, level in highest.items()}, keep_blank=highest)


def _rule_level(highest: Level) -> Reader[str | None]:
    def read(node: Node) -> str | None:
        setting = _setting(node)
        if setting in _LEVELS[_LEVELS.index(highest) + 1 :]:
            raise Mistake(node.line, f"this rule is at most a {highest}; a level can only be lowered.")
        return {"on": highest, "off": None}.get(setting, setting)

    return read
