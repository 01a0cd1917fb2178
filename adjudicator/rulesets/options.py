"""Reading a ruleset's options. Each reader follows from the option's type and its range here."""

from typing import Any, Literal, get_args, get_origin

from adjudicator.documents.nodes import Mistake, Node, quoted
from adjudicator.documents.values import (
    NO,
    Fields,
    Reader,
    choice,
    fields_of,
    flag,
    is_blank,
    number,
    scalar,
    several,
    spellings,
)
from adjudicator.rosters.vocabulary import BRANCHES, stat
from adjudicator.rulesets.model import Options

DEFAULT_RANGE = (0, 100)
RANGES = {
    "attacks_per_action": (1, 100),
    "defenses_per_action": (1, 100),
    "actions_per_stacked_turn": (1, 100),
    "active_jutsu_per_kind": (1, 100),
    "crit_range": (2, 20),
    "rushed_roll_seconds": (0, 3600),
    "counter_wait_asked_seconds": (0, 86_400),
    "counter_wait_seconds": (0, 86_400),
    "stun_resist_stats": (0, 6),
}


def _multiplier(node: Node) -> float:
    typed = scalar(node)
    try:
        value = float(typed.lower().strip("x× ").replace(",", "."))
    except ValueError:
        raise Mistake(node.line, f"{quoted(typed)} is not a number.") from None
    if not 1 <= value <= 10:
        raise Mistake(node.line, f"{quoted(typed)} is out of range; it must be from 1 to 10.")
    return value


def _level_bands(node: Node) -> dict[int, int]:
    level, term = number(1, 1000), number(*DEFAULT_RANGE)
    bands = {level(Node(lowest, child.line)): term(child) for lowest, child in fields_of(node).items()}
    if 1 not in bands:
        raise Mistake(node.line, "the first band must start at level 1.")
    return dict(sorted(bands.items()))


def _stats(node: Node) -> tuple[str, ...]:
    if not (stats := several(stat)(node)):
        raise Mistake(node.line, "this needs at least one stat.")
    return stats


def _flat_cap(node: Node) -> int | None:
    unset = is_blank(node) or scalar(node).lower() in NO - {"0"}
    return None if unset else number(*DEFAULT_RANGE)(node)


_SPECIAL: dict[str, Reader[Any]] = {
    "damage_cap_by_level": _level_bands,
    "passive_damage_cap": _flat_cap,
    "branch_stats": Fields("a branch", dict.fromkeys(BRANCHES.values(), _stats)),
    "defense_stats": _stats,
    "crit_multiplier": _multiplier,
}


def _reader(name: str, kind: object) -> Reader[Any]:
    if name in _SPECIAL:
        return _SPECIAL[name]
    if kind is bool:
        return flag
    if kind is int:
        return number(*RANGES.get(name, DEFAULT_RANGE))
    if get_origin(kind) is Literal:
        return choice("one of its choices", spellings(get_args(kind)))
    raise TypeError(f"The option {name} needs a reader in {__name__}.")


_READERS = {name: _reader(name, kind) for name, kind in Options.__annotations__.items()}
# A blank option is a mistake rather than "as in the book", except where null is a value.
read_options = Fields("an option", _READERS, keep_blank=_READERS)
