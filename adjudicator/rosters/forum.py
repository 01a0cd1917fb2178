"""Jutsu pasted from a forum: `Name) ...`, `CP Cost) ...`, `PvP Effect) ...`."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from adjudicator.documents.nodes import Mistake, Node
from adjudicator.documents.spelling import fold
from adjudicator.documents.values import is_blank, spellings
from adjudicator.rosters.effects import read_effect
from adjudicator.rosters.fields import PER_TURN, distinct, is_readable, read_jutsu
from adjudicator.rosters.model import Jutsu, Roster
from adjudicator.rosters.vocabulary import BRANCHES, CATEGORIES, known_type

LABELS = spellings(
    ("name", "type", "rank", "cp", "uses", "upkeep", "versus", "effect", "story"),
    {
        "name": "jutsuname",
        "type": "types jutsutype branch element category classification",
        "rank": "jutsurank",
        "cp": "cpcost cost chakracost",
        "uses": "usesperfight uselimit",
        "upkeep": "upkeepcost cpupkeep",
        "versus": "vs defendedby",
        "effect": "pvpeffect pvpeffects dfeffect effects specialnote specialnotes",
        "story": "rpdescription description rpeffect requirements requirement prerequisites handseals",
    },
)
# Labels that also begin prose, as in "Uses: scouting", and so count only before a plain value.
_PLAIN_ONLY = {"uses": "Uses", "upkeep": "Upkeep", "versus": "Versus"}
_COST_AND_UPKEEP = re.compile(rf"(?i)([0-9]+)(?: ?cp)? ?\+ ?([0-9]+)(?: ?cp)? ?(?:{PER_TURN}|upkeep)")
_MARKUP = re.compile(
    r"(?i)\[/?(?:b|i|u|color|colour|size|font|center|left|quote|spoiler|url|list|hr|\*)(?:=[^\[\]\n]{0,200})?\]"
    r"|\*\*|__"
)
_LABELLED = re.compile(r"[\s>*•#-]{0,20}([A-Za-z][A-Za-z ]{0,20})[):](.*)")
_POST = re.compile(
    r"(?im)^[ \t>*•#-]{0,20}"
    r"(?:(?:jutsu )?name ?\)|(?:pvp effect|df effect|rp description|special note)s? ?[):])"
)
_RUN_ON = re.compile(
    r"(?i) (?=(?:Type|Rank|CP Cost|Uses|Upkeep|Versus|RP Description|PvP Effect|Special Note)\) )"
)


def is_post(text: str) -> bool:
    """With colons for brackets a post looks like YAML, so it must then have a label that only forums use."""
    return bool(_POST.search(_MARKUP.sub("", text)))


def _lines(text: str) -> Iterator[tuple[int, str | None, str]]:
    """Each line's number, label, and text."""
    for number, raw in enumerate(_MARKUP.sub("", text).split("\n"), 1):
        line = " ".join(raw.split())
        # Some forums lose their line breaks in the paste.
        for part in _RUN_ON.split(line) if line.lower().startswith("name)") else [line]:
            found = _LABELLED.match(part)
            label = LABELS.get(fold(found[1])) if found else None
            if found and label and (label not in _PLAIN_ONLY or is_readable(label, Node(found[2], number))):
                yield number, label, found[2].strip()
            elif fold(part):
                yield number, None, part


def read_posts(text: str) -> Roster:
    posts: list[tuple[int, dict[str, list[str]]]] = []
    current = "story"
    for number, label, words in _lines(text):
        if label == "name":
            posts.append((number, {}))
        if not posts:
            if label in ("cp", "effect"):
                raise Mistake(number, 'this jutsu has no "Name)" line above it.')
            continue
        post = posts[-1][1]
        if label in ("rank", "cp") and label in post:
            raise Mistake(number, 'a second jutsu seems to start here, but it has no "Name)" line.')
        if label:
            current = label
        elif (current != "story" and post[current]) or re.match(r"[A-Za-z ]{1,20}\)", words):
            # A stray line or a label of the server's own may hold mechanics.
            current = "effect"
        post.setdefault(current, []).extend([words] if words else [])
    if not posts:
        raise Mistake(1, 'no jutsu starts with a "Name)" line.')
    return Roster(jutsu=distinct([(line, _jutsu(line, post)) for line, post in posts]))


def _jutsu(line: int, post: dict[str, list[str]]) -> Jutsu:
    fields = {"name": Node(" ".join(post["name"]), line)}
    unread = []
    if not post.get("upkeep") and (both := _COST_AND_UPKEEP.fullmatch(" ".join(post.get("cp", [])))):
        post = post | {"cp": [both[1]], "upkeep": [both[2]]}
    for field, label in ({"rank": "Rank", "cp": "CP Cost"} | _PLAIN_ONLY).items():
        node = Node(" ".join(post.get(field, [])), line)
        if is_readable(field, node):
            fields[field] = node
        else:
            unread.append(f"{label}) {node.value}")
    jutsu = replace(read_jutsu(Node(fields, line)), unread=tuple(unread))
    return described(jutsu, ", ".join(post.get("type", [])), "\n".join(post.get("effect", [])))


def described(jutsu: Jutsu, kinds: str, effect: str) -> Jutsu:
    """Add what a forum's free-text `Type)` and `PvP Effect)` plainly say. Facts already given stand."""
    facts, unread = read_effect("" if is_blank(Node(effect, 0)) else effect)
    jutsu = _with_kinds(jutsu, kinds)
    for field, value in facts.items():
        if field in ("traits", "extra"):
            jutsu = replace(jutsu, **{field: tuple(dict.fromkeys(getattr(jutsu, field) + value))})
        elif not getattr(jutsu, field):
            jutsu = replace(jutsu, **{field: value})
    if jutsu.categories:
        # A jutsu filed as Supplementary that blocks is not misused when it blocks.
        attacks = facts.keys() & {"damage", "dot", "stun", "penalty"}
        also = ("offensive",) * bool(attacks) + ("defensive",) * ("defense" in facts)
        jutsu = replace(jutsu, categories=tuple(dict.fromkeys(jutsu.categories + also)))
    return replace(jutsu, unread=jutsu.unread + tuple(unread))


def _with_kinds(jutsu: Jutsu, kinds: str) -> Jutsu:
    types, branches, strange = list(jutsu.types), [], []
    categories: list[Any] = list(jutsu.categories)
    prefix = re.match(r"(?i)([^:]{1,30}?)(?::| [-–—] )|(\S{1,20} (?:style|release)|\S{1,4}ton)\b", jutsu.name)
    if prefix and (element := known_type(prefix[1] or prefix[2])):
        types.append(element)
    for word in re.sub(r"(?i)\b(release|style|and|or|none|n/a)\b|[,;/|&()-]", " ", kinds).split():
        if branch := BRANCHES.get(fold(word)):
            branches.append(branch)
        elif category := CATEGORIES.get(fold(word)):
            categories.append(category)
        elif element := known_type(word):
            types.append(element)
        else:
            strange.append(word)
    one_branch = len(set(branches)) == 1
    unclear = bool(strange) or (bool(branches) and not one_branch)
    return replace(
        jutsu,
        branch=jutsu.branch or (branches[0] if one_branch else None),
        types=tuple(dict.fromkeys(types)),
        categories=tuple(dict.fromkeys(categories)),
        unread=jutsu.unread + ((f"Type) {kinds}",) if unclear else ()),
    )
