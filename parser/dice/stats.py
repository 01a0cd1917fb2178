"""The stat, skill or save that a roll names."""

import re
from collections.abc import Iterable
from functools import lru_cache

from parser.messages import Term

_FULL = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_STATS = {name: full[:3] for full in _FULL for name in (full, full[:3])}
_SKILLS = frozenset({"hide", "spot", "listen", "search", "stealth", "perception", "move silently"})
_SAVES = {"fort": "fortitude", "ref": "reflex"}
# The stat after `vs` is the other side's.
_WORD = re.compile(r"\b(?:vs?|versus|against)\b\.? *[a-z]*|([a-z]+)")


def stat_of_check(name: str) -> str:
    """A bag's `Dexterity` or `Move Silently`, as `dex` or `move silently`."""
    name = " ".join(name.lower().split())
    return _STATS.get(name) or _SAVES.get(name, name)


def stat_of_labels(label: str, terms: Iterable[Term]) -> str | None:
    """The one stat that a player's own labels name, if they name exactly one."""
    label = label.lower()
    if (skill := label.removesuffix(" check").removesuffix(" roll")) in _SKILLS:
        return skill
    named = _stats_in(" , ".join([term.label for term in terms if term.label])) or _stats_in(label)
    return named[0] if len(named) == 1 else None


@lru_cache(maxsize=1024)
def _stats_in(words: str) -> tuple[str, ...]:
    return tuple({_STATS[word] for word in _WORD.findall(words.lower()) if word in _STATS})
