"""The few phrases that pages and exports share."""

from collections.abc import Mapping, Sequence

from adjudicator.explanations import explanations

LEVEL_NAMES = {"violation": "Violation", "review": "To review", "note": "Note"}
BOOK_SKETCHES = {
    "elements": "No initiative die. Abilities add up to +6, and all bonuses +10. A crit is × 1.5.",
    "narutoverse": "Initiative is rolled. Abilities add up to +5, and a counter costs a turn. A crit is × 2.",
}
_FACT_NAMES = {
    "hp": "HP",
    "cp": "CP",
    "mods": "stat modifiers",
    "dot": "DoT",
    "active": "whether it stays active",
    "free_action": "whether it is a free action",
    "uses": "limit on uses",
}
_ABBREVIATIONS = frozenset({"hp", "cp", "dr", "dc", "str", "dex", "con", "int", "wis", "cha"})


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def of_level(number: int, level: str) -> str:
    return f"{number} to review" if level == "review" else count(number, level)


def tally(counts: Mapping[str, int]) -> str:
    """Such as "2 violations, 1 to review"."""
    return ", ".join(of_level(counts[level], level) for level in LEVEL_NAMES if counts.get(level))


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def versus(names: Sequence[str]) -> str:
    return listed(names) if len(names) > 2 else " vs ".join(names) or "A fight"


def initials(name: str) -> str:
    return "".join(word[0] for word in name.split() if word[0].isalnum())[:2].upper() or "?"


def field_title(field: str) -> str:
    """A roster field as a label: "mods.dex" is "DEX", and "crit_range" is "Crit range"."""
    words = field.removeprefix("mods.").replace(".", " ").replace("_", " ").split()
    label = " ".join(word.upper() if word in _ABBREVIATIONS else word for word in words)
    return label[:1].upper() + label[1:]


def fact_name(field: str) -> str:
    """A roster field inside a sentence."""
    return _FACT_NAMES.get(field, field.replace("_", " "))


def setting(value: object) -> str:
    """The value of a ruleset's option."""
    if isinstance(value, dict):
        return "; ".join(f"{key}: {setting(inner)}" for key, inner in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(setting, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def rule_title(rule: str) -> str:
    """A stored finding may name a rule that a later release has dropped."""
    return next((known.title for known in explanations() if known.id == rule), rule)


def rule_summary(rule: str) -> str:
    return next((known.summary for known in explanations() if known.id == rule), "")
