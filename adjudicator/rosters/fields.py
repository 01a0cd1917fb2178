"""Every roster field and how its value is read, whichever form the roster came in."""

import re
from collections.abc import Callable
from typing import TypeVar, get_args

from adjudicator.documents.nodes import Mistake, Node, brief, quoted
from adjudicator.documents.spelling import fold
from adjudicator.documents.values import (
    NO,
    YES,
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
    text,
)
from adjudicator.rosters import vocabulary as words
from adjudicator.rosters.amounts import amount
from adjudicator.rosters.model import (
    Ability,
    Bonus,
    Character,
    Dot,
    Extra,
    Jutsu,
    Penalty,
    Roster,
    Stat,
    Stun,
)

T = TypeVar("T")
Named = TypeVar("Named", Ability, Character, Jutsu)

# Fields that people keep on a sheet and that no rule reads.
REMARKS = frozenset(
    {
        "note",
        "notes",
        "comment",
        "comments",
        "remark",
        "remarks",
        "description",
        "rpdescription",
        "player",
        "clan",
        "village",
    }
    | {"age", "gender", "class", "link", "url", "source"}
)
_EVERYTHING = frozenset({"all", "any", "universal", "everything"})
# An empty list, where a blank cell or box would mean unknown.
NOTHING = "nothing"
PER_FIGHT = r"(?:(?:per|a|each) |/ ?)(?:fight|battle|combat|dicefight|df)"
PER_TURN = r"(?:(?:per|a|each|every) |/ ?)(?:turn|rounds?)"
_TIMES = {"once": "1", "twice": "2", "thrice": "3"}
_ROLL_WORDS = {"attack": "atk", "defense": "defence def", "damage": "dmg"}
_WHEN = {"when": "condition"}
_ROUNDS = {"rounds": "round duration"}

_modifier = number(-1000, 1000)
_points = number(0, 100_000, "hp|cp")
_rounds = number(0, 1000, "rounds?")
_times = number(1, 1000, rf"(?:uses?|times?|x)? ?(?:{PER_FIGHT})?")
_upkeep = number(0, 100_000, rf"(?:cp|chakra)? ?(?:{PER_TURN})?")
_dc = number(0, 1000)
# "Name, the Title" is rarer than "Kaito, Kai"; a YAML list keeps a comma.
_names = several(text, r"[,;|\n]")
_types = several(words.jutsu_type)
_traits = several(words.trait)


def name_key(name: str) -> str:
    """Two entries with the same key are the same character or jutsu."""
    return fold(name) or name


def _penalty(node: Node) -> int:
    return -abs(_modifier(node))


def _applies_to(node: Node) -> tuple[str, ...]:
    types = _types(node)
    return () if _EVERYTHING.intersection(types) else types


def _rank(node: Node) -> str:
    rank = re.sub(r"(?i)^rank |[ -]rank$", "", text(node))
    return rank.upper() if len(rank) <= 3 else rank


def _unread(node: Node) -> tuple[str, ...]:
    if isinstance(node.value, list):
        return tuple(scalar(item) for item in node.value if item.value is not None)
    return tuple(line.strip() for line in scalar(node).split("\n") if line.strip())


def _phrase(node: Node) -> str | None:
    phrase = text(node)
    return None if is_blank(Node(phrase, node.line)) else phrase


def _uses(node: Node) -> int | None:
    typed = scalar(node)
    if fold(typed) in ("unlimited", "any", "nolimit"):
        return None
    if word := re.fullmatch(rf"({'|'.join(_TIMES)}) ?(?:{PER_FIGHT})?", typed.lower()):
        node = Node(_TIMES[word[1]], node.line)
    return _times(node)


def _knows(node: Node) -> tuple[str, ...] | None:
    """Only a list that is empty on purpose says that the character knows no jutsu."""
    names = _names(node)
    only = fold(names[0]) if len(names) == 1 else ""
    if node.value == [] or only == NOTHING:
        return ()
    return names if names and only not in _EVERYTHING else None


def _resist(node: Node) -> tuple[str, ...]:
    return () if isinstance(node.value, str) and fold(node.value) == NOTHING else several(words.stat)(node)


def _versus(node: Node) -> tuple[str, ...]:
    if isinstance(node.value, str) and fold(node.value) in _EVERYTHING:
        return ()
    return several(words.defense)(node)


def _stun_dc(node: Node) -> int | str:
    typed = scalar(node)
    if fold(typed) in ("roll", "attackroll", "atkroll"):
        return "roll"
    if not any(map(str.isdigit, typed)):
        raise Mistake(node.line, f'{quoted(typed)} is neither a whole number nor "roll".')
    return _dc(node)


def _extras(node: Node) -> tuple[Extra, ...]:
    items = node.value if isinstance(node.value, list) else [node]
    extras = (Extra(**EXTRA(item)) for item in items if not is_blank(item))
    return tuple(extra for extra in extras if extra != Extra())


def _unless_no(read: Reader[T]) -> Reader[T | None]:
    return lambda node: None if isinstance(node.value, str) and fold(node.value) in NO else read(node)


def _effect(make: Callable[..., T], fields: Fields) -> Reader[T | None]:
    """`stun: yes` says that there is one, and nothing more."""
    return _unless_no(
        lambda node: (
            make() if isinstance(node.value, str) and fold(node.value) in YES else make(**fields(node))
        )
    )


def entry(make: type[Named], fields: Fields) -> Reader[Named]:
    """One named thing. A bare name will do."""

    def read(node: Node) -> Named:
        if isinstance(node.value, str):
            node = Node({"name": node}, node.line)
        try:
            values = fields(node)
        except Mistake as mistake:
            if isinstance(node.value, dict):
                names = [n.value for key, n in node.value.items() if fields.names.get(fold(key)) == "name"]
                mistake.path[:0] = [brief(name) for name in names[:1] if isinstance(name, str)]
            raise
        if not values.get("name"):
            raise Mistake(node.line, 'this entry has no "name".')
        return make(**values)

    return read


def _entries(read: Reader[Named], fields: Fields, *, unique: bool = True) -> Reader[tuple[Named, ...]]:
    def read_all(node: Node) -> tuple[Named, ...]:
        found = [(item.line, read(item)) for item in _listed(node, fields) if not is_blank(item)]
        return distinct(found) if unique else tuple(facts for _, facts in found)

    return read_all


def _listed(node: Node, fields: Fields) -> list[Node]:
    """The entries of a list, of a lone entry with no dash, or of a table keyed by name."""
    if isinstance(node.value, list):
        return node.value
    if isinstance(node.value, str):
        return [Node(name, node.line) for name in _names(node)]
    if any(fold(key) in fields.names for key in fields_of(node)):
        return [node]
    return [
        Node({"name": Node(name, child.line)} | ({} if is_blank(child) else fields_of(child)), child.line)
        for name, child in fields_of(node).items()
    ]


def distinct(found: list[tuple[int, Named]]) -> tuple[Named, ...]:
    """Drop exact repeats, and refuse to choose between two different entries of one name."""
    first: dict[str, tuple[int, Named]] = {}
    for line, facts in found:
        earlier_line, earlier = first.setdefault(name_key(facts.name), (line, facts))
        if earlier != facts:
            raise Mistake(
                line, f"{quoted(facts.name)} is listed twice (also at {earlier_line}) with different facts."
            )
    return tuple(facts for _, facts in first.values())


MODS = Fields("a stat", dict.fromkeys(get_args(Stat), _modifier), {s: w for w, s in words.STATS.items()})
ABILITY = Fields(
    "a field of an ability",
    {
        "name": text,
        "active": flag,
        "applies_to": _applies_to,
        "attack": _modifier,
        "defense": _modifier,
        "damage": amount,
        "cp": _modifier,
        "stat": words.stat,
        "traits": _traits,
        "initiative": _modifier,
        "upkeep": _upkeep,
        "uses": _uses,
        "when": _phrase,
    },
    _ROLL_WORDS | _WHEN | {"traits": "trait", "initiative": "init"},
    ignored=REMARKS,
)
CHARACTER = Fields(
    "a field of a character",
    {
        "name": text,
        "aliases": _names,
        "level": number(1, 1000),
        "hp": _points,
        "cp": _points,
        "mods": MODS,
        "types": _types,
        "initiative": _modifier,
        "crit_range": number(1, 20, "-20|\\+"),
        "hides": number(0, 100),
        "dr": number(0, 1000),
        "rank_damage": amount,
        "weapon_damage": amount,
        "abilities": _entries(entry(Ability, ABILITY), ABILITY, unique=False),
        "complete": flag,
        "knows": _knows,
        "owner": _phrase,
        "unread": _unread,
        "drafted": flag,
    },
    {
        "name": "character charactername",
        "aliases": "alias nicknames nickname",
        "level": "lvl lv",
        "hp": "hitpoints health maxhp",
        "cp": "chakra chakrapoints maxcp",
        "mods": "modifiers",
        "types": "type elements element affinities",
        "initiative": "init",
        "crit_range": "crit",
        "knows": "knownjutsu jutsuknown",
        "dr": "damagereduction",
        "rank_damage": "rankdmg",
        "weapon_damage": "weapondmg",
    },
    ignored=REMARKS | {"rank"},
    keep_blank={"name"},
    sections={"abilities"},
)
BONUS = Fields("part of a bonus", {"attack": _modifier, "defense": _modifier, "damage": amount}, _ROLL_WORDS)
EXTRA = Fields(
    "part of an extra bonus",
    {"when": _phrase, "attack": _modifier, "defense": _modifier, "damage": amount},
    _ROLL_WORDS | _WHEN,
)
DOT = Fields(
    "part of a DoT",
    {
        "damage": amount,
        "rounds": _rounds,
        "pool": choice("a pool", spellings(("hp", "cp"), {"cp": "chakra"})),
    },
    _ROUNDS | {"damage": "dmg"},
)
STUN = Fields(
    "part of a stun",
    {
        "type": choice("a kind of stun", spellings(("physical", "mental"))),
        "rounds": _rounds,
        "dc": _stun_dc,
        "resist": _resist,
    },
    _ROUNDS,
)
PENALTY = Fields(
    "part of a penalty",
    {"attack": _penalty, "defense": _penalty, "damage": _penalty, "rounds": _rounds},
    _ROLL_WORDS | _ROUNDS,
)
JUTSU = Fields(
    "a field of a jutsu",
    {
        "name": text,
        "aliases": _names,
        "branch": words.branch,
        "types": _types,
        "categories": several(words.category),
        "rank": _rank,
        "cp": _points,
        "cp_max": _points,
        "cp_per": _phrase,
        "stat": words.stat,
        "free_action": flag,
        "defense": _unless_no(choice("a kind of defense", spellings(("block", "dodge")))),
        "active": _unless_no(choice("a kind of active jutsu", spellings(("buff", "clone")))),
        "rounds": _rounds,
        "rolled_rounds": amount,
        "damage": amount,
        "pierce": number(0, 1000),
        "dr": number(0, 1000),
        "heal": amount,
        "bonus": _effect(Bonus, BONUS),
        "dot": _effect(Dot, DOT),
        "stun": _effect(Stun, STUN),
        "penalty": _effect(Penalty, PENALTY),
        "versus": _versus,
        "uses": _uses,
        "upkeep": _upkeep,
        "extra": _extras,
        "traits": _traits,
        "unchecked": _unread,
        "unread": _unread,
        "drafted": flag,
    },
    _ROUNDS
    | {
        "name": "jutsu jutsuname technique",
        "aliases": "alias",
        "types": "type elements element",
        "categories": "category",
        "cp": "cost cpcost chakra chakracost",
        "free_action": "free",
        "defense": "defence",
        "damage": "dmg",
        "heal": "healing",
        "versus": "vs",
        "extra": "extras",
        "traits": "trait",
    },
    ignored=REMARKS,
)
read_character = entry(Character, CHARACTER)
read_jutsu = entry(Jutsu, JUTSU)
ROSTER = Fields(
    "part of a roster",
    {"dms": _names, "characters": _entries(read_character, CHARACTER), "jutsu": _entries(read_jutsu, JUTSU)},
    {"dms": "dm", "characters": "character", "jutsu": "jutsus"},
    ignored=REMARKS | {"title", "version", "server"},
    sections={"characters", "jutsu"},
)


def is_readable(field: str, node: Node) -> bool:
    """Whether this is a plain value for a jutsu's field."""
    try:
        JUTSU(Node({field: node}, node.line))
    except Mistake:
        return False
    return True


def read_roster(document: Node) -> Roster:
    if isinstance(document.value, list):
        raise Mistake(document.line, 'put "characters:" or "jutsu:" on a line above this list.')
    return Roster() if document.value is None else Roster(**ROSTER(document))
