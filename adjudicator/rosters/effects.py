"""The mechanics in a jutsu's effect text. A clause is read whole or not at all."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from adjudicator.documents.nodes import Mistake, Node
from adjudicator.rosters.fields import JUTSU, PER_FIGHT, PER_TURN, is_readable
from adjudicator.rosters.vocabulary import STATS

# Jutsu fields by their path, such as "stun.dc", holding values as they would be typed in YAML.
Facts = dict[str, str]

_LONGEST_CLAUSE = 200
_ABBREVIATIONS = {"damage": "dmg", "attack": "atk", "attacks": "atk", "defense": "def", "defence": "def"}
_ABBREVIATIONS |= {"versus": "vs", "round": "rounds", "rolls": "roll", "chakra": "cp"} | STATS
# A word that may qualify everything else in its sentence.
_CONDITION = re.compile(
    r"(?i)\b(if|when|whenever|unless|while|instead|only|otherwise|or|except|not|but|per|each|on|upon|after)\b"
)

_STAT = "(?:str|dex|con|int|wis|cha)"
_STAT_LIST = rf"{_STAT}(?:(?:/| or ){_STAT})*"
# A sum starts with dice: "1-5" is a range.
_AMOUNT = r"(?:[0-9]*d[0-9]+(?:[+-](?:[0-9]*d)?[0-9]+)*|[0-9]+)"
_FOR = r"for (?P<rounds>[0-9]+) rounds"
_ROLLS = r"(?:to )?(?:all )?(?P<rolls>(?:atk|def|dmg)(?:/(?:atk|def|dmg))*)(?: roll)?"
_DEALS = r"(?:(?:deals?|does|inflicts?) )?"
_CANNOT = r"(?:cannot|can not|can't|can’t) be"
_ONLY = r"(?:can|may) only be"
_FIELDS = {"atk": "attack", "def": "defense", "dmg": "damage"}
# A condition with no room for a second effect, or for one that replaces the first.
_WHEN = r"(?:if|when|while) (?P<when>(?:(?!\b(?:and|but|instead|otherwise|then|also)\b)[^,;:+()])+)"
_GAIN = r"(?P<gain>(?:(?:adds?|grants?|gives?|deals?) )?\+[^,;]+?)"
_CONDITIONAL = (rf"(?i){_WHEN}, {_GAIN}", rf"(?i){_GAIN},? {_WHEN}")


def _bonus(found: dict[str, Any]) -> Facts:
    lasting = {"rounds": found["rounds"], "active": "buff"} if found["rounds"] else {}
    return {f"bonus.{_FIELDS[roll]}": found["size"] for roll in found["rolls"].split("/")} | lasting


def _penalty(found: dict[str, Any]) -> Facts:
    sizes = {f"penalty.{_FIELDS[roll]}": found["size"] for roll in found["rolls"].split("/")}
    return sizes | {"penalty.rounds": found["rounds"]}


def _under(effect: str) -> Callable[[dict[str, Any]], Facts]:
    return lambda found: {effect: "yes"} | {f"{effect}.{name}": value for name, value in found.items()}


def _trait(name: str) -> Callable[[dict[str, Any]], Facts]:
    return lambda _: {f"traits.{name}": name}


# Each pattern's named groups are the fields that it fills, unless a function says otherwise.
_CLAUSES: list[tuple[str, Callable[[dict[str, Any]], Facts]]] = [
    (rf"{_DEALS}(?P<damage>{_AMOUNT}) ?(?:hp )?dmg", dict),
    (rf"heals? (?:for )?(?P<heal>{_AMOUNT})(?: ?hp)?", dict),
    (rf"restores? (?P<heal>{_AMOUNT}) ?hp", dict),
    (
        rf"{_DEALS}(?:dot:? )?(?P<damage>{_AMOUNT}) ?(?:(?P<pool>hp|cp) )?(?:dot dmg|dot|dmg)"
        rf"(?: per rounds)? {_FOR}",
        _under("dot"),
    ),
    (rf"(?:(?:adds?|grants?|gives?) )?\+(?P<size>{_AMOUNT}) ?{_ROLLS}(?: {_FOR})?", _bonus),
    (rf"(?:(?:the )?target (?:takes|suffers|gets) )?(?P<size>-[0-9]+) ?{_ROLLS} {_FOR}", _penalty),
    (
        rf"(?:(?P<type>physical|mental) )?stuns?(?: the target)?(?: {_FOR})?(?: dc ?(?P<dc>[0-9]+))?",
        _under("stun"),
    ),
    (
        r"(?P<rounds>[0-9]+)[ -]rounds (?:(?P<type>physical|mental) )?stun(?: dc ?(?P<dc>[0-9]+))?",
        _under("stun"),
    ),
    (rf"(?:(?P<stat>{_STAT}) )?(?P<defense>block|dodge)", dict),
    (rf"(?:rolled with|rolls?|uses) (?P<stat>{_STAT})", dict),
    (rf"(?P<stat>{_STAT}) (?:atk|vs (?:def|dodge|block)(?:(?:/| or )(?:dodge|block))?)", dict),
    (r"(?:lasts|active) (?:for )?(?P<rounds>[0-9]+) rounds", dict),
    (
        rf"(?:(?:usable|(?:can|may) (?:only )?be used) )?(?:only )?"
        rf"(?P<uses>once|twice|[0-9]+ (?:times|uses?)) ?{PER_FIGHT}",
        dict,
    ),
    (
        rf"(?:costs )?(?P<upkeep>[0-9]+) ?cp (?:upkeep(?: ?{PER_TURN})?|{PER_TURN} to (?:maintain|sustain))",
        dict,
    ),
    (rf"upkeep(?::| of)? (?P<upkeep>[0-9]+)(?: ?cp)?(?: ?{PER_TURN})?", dict),
    (rf"{_CANNOT} blocked|unblockable|{_ONLY} dodged", lambda _: {"versus": "dodge"}),
    (rf"{_CANNOT} dodged|undodgeable|{_ONLY} blocked", lambda _: {"versus": "block"}),
    (r"(?P<active>buff|clone)(?: jutsu)?", dict),
    (r"(?:(?:is )?a )?free action", lambda _: {"free_action": "yes"}),
    (rf"uncounterable|{_CANNOT} countered", _trait("uncounterable")),
    (r"aoe|area of effect|area atk", _trait("area")),
    (r"wins (?:all )?ties", _trait("wins-ties")),
    (r"(?:this |the )?dot stacks", _trait("dot-stacks")),
    (r"(?:this |the )?stun stacks", _trait("stun-stacks")),
    (r"(?:a )?hits? do(?:es)? not break (?:this|the) stun", _trait("stun-holds")),
    (r"escape jutsu", _trait("escape")),
    (r"poison", _trait("poison")),
]
# These mean something else, or nothing plain, until a stun has been named.
_STUN_CLAUSES: list[tuple[str, Callable[[dict[str, Any]], Facts]]] = [
    (rf"(?:stun )?dc:? ?(?P<dc>[0-9]+)(?: (?:vs )?(?P<resist>{_STAT_LIST}))?", _under("stun")),
    (r"(?:the )?(?:stun )?dc(?::| is| =| equals) (?:the )?atk roll", lambda _: {"stun.dc": "roll"}),
    (rf"(?:resist(?:ed)?|break|broken) (?:with|by) (?P<resist>{_STAT_LIST})", _under("stun")),
    (
        rf"(?P<stat>{_STAT}) vs (?P<resist>{_STAT_LIST})",
        lambda f: {"stat": f["stat"], "stun.resist": f["resist"]},
    ),
]


def read_effect(text: str) -> tuple[dict[str, Any], list[str]]:
    """The Jutsu fields that the text plainly gives, and the parts of it that were not understood."""
    facts: Facts = {}
    extras: list[Node] = []
    unread = []
    lines = [line for raw in text.split("\n") if (line := " ".join(raw.split()).lstrip("•* "))]
    # "On a crit:" governs the lines below it, and nothing says how many.
    heading = next((i for i, line in enumerate(lines) if line.endswith(":")), len(lines))
    for line in lines[:heading]:
        for sentence in _sentences(line):
            if extra := _read_extra(sentence, facts):
                extras.append(extra)
                continue
            found, rest = _read_sentence(sentence, facts)
            facts |= found
            if rest:
                unread.append(rest)
    conditional = JUTSU(Node({"extra": Node(extras, 0)}, 0)) if extras else {}
    return _values(facts) | conditional, unread + lines[heading:]


def _sentences(line: str) -> Iterator[str]:
    line = re.sub(r"(?i)^(free action) ?[):]", r"\1. ", line)
    line = re.sub(r"(?i)(be (?:blocked|dodged)), only (?:blocked|dodged)(?=[.!]|$)", r"\1", line)
    return filter(None, (part.strip(" .") for part in re.split(r"(?i)(?<!\bvs)[.!](?: |$)", line)))


def _read_extra(sentence: str, known: Facts) -> Node | None:
    """A sentence that is one bonus and its condition, such as "If the target is wet, +1d6 DMG"."""
    if len(sentence) > _LONGEST_CLAUSE:
        return None
    for pattern in _CONDITIONAL:
        if found := re.fullmatch(pattern, sentence):
            # Bare dice after a damage can only be more of it.
            bare = "damage" in known and re.search(r"[0-9+]d[0-9]+$", found["gain"])
            facts = _read_clause(found["gain"] + (" dmg" if bare else ""), {})
            if facts and all(path.startswith("bonus.") for path in facts):
                parts = {path.removeprefix("bonus."): Node(size, 0) for path, size in facts.items()}
                extra = Node({"when": Node(found["when"], 0)} | parts, 0)
                return extra if is_readable("extra", extra) else None
    return None


def _read_sentence(sentence: str, known: Facts) -> tuple[Facts, str]:
    """Read clauses up to the first strange one, which may govern all that follows it."""
    found: Facts = {}
    start = 0
    for gap in re.finditer(
        r"(?i)[,;] ?(?:and )?| [-–—] (?![0-9]+(?: ?dmg|$))| and (?!def|dmg|atk)|$", sentence
    ):
        if clause := sentence[start : gap.start()].strip():
            facts = _read_clause(clause, known | found)
            if facts is None:
                rest = sentence[start:].strip()
                return ({}, sentence) if _CONDITION.search(rest) else (found, rest)
            found |= facts
        start = gap.end()
    return found, ""


def _read_clause(clause: str, known: Facts) -> Facts | None:
    if len(clause) > _LONGEST_CLAUSE:
        return None
    plain = re.sub(r"[a-z]+", lambda word: _ABBREVIATIONS.get(word[0], word[0]), clause.lower())
    plain = re.sub(r"(?<=[0-9]) ?([+-]) ?(?=[0-9])", r"\1", re.sub("[−–]", "-", plain))
    plain = re.sub(r" ?/ ?| (?:and|&) ", "/", re.sub(r"[().]", "", plain))
    for pattern, to_facts in _CLAUSES + (_STUN_CLAUSES if "stun" in known else []):
        if match := re.fullmatch(pattern, plain):
            facts = {path: value for path, value in to_facts(match.groupdict()).items() if value}
            # Two damages in one text are two cases, and which applies when is not plain.
            repeats = any(path in known for path in facts if path != "stun")
            return None if repeats or not _valid(facts) else facts
    return None


def _valid(facts: Facts) -> bool:
    try:
        _values(facts)
    except Mistake:
        return False
    return True


def _values(facts: Facts) -> dict[str, Any]:
    fields: dict[str, Node] = {}
    parts: dict[str, dict[str, Node]] = {}
    for path, value in facts.items():
        field, _, part = path.partition(".")
        (parts.setdefault(field, {}) if part else fields)[part or field] = Node(value, 0)
    for field, nodes in parts.items():
        fields[field] = Node(list(nodes.values()) if field == "traits" else nodes, 0)
    return JUTSU(Node(fields, 0))
