"""The words that rosters use, with the other ways in which people spell them."""

import re
from typing import get_args

from adjudicator.documents.nodes import Mistake, Node, quoted
from adjudicator.documents.spelling import fold, unaccented
from adjudicator.documents.values import choice, spellings, text
from adjudicator.rosters.model import Branch, Category, Stat, Trait

STATS = spellings(
    get_args(Stat),
    {
        "str": "strength",
        "dex": "dexterity",
        "con": "constitution",
        "int": "intelligence",
        "wis": "wisdom",
        "cha": "charisma",
    },
)
BRANCHES = spellings(
    get_args(Branch),
    {
        "ninjutsu": "nin",
        "genjutsu": "gen",
        "taijutsu": "tai",
        "bukijutsu": "buki bokijutsu",
        "fuinjutsu": "fuin fuuin fuuinjutsu sealing",
    },
)
CATEGORIES = spellings(
    get_args(Category),
    {
        "offensive": "offense offence attack",
        "defensive": "defense defence",
        "supplemental": "supplementary supplement support",
    },
)
TRAITS = spellings(get_args(Trait), {"area": "aoe", "defense-damage-bonus": "defencedamagebonus"})

_TYPE_SPELLINGS = {
    "earth": "doton",
    "wind": "futon fuuton",
    "fire": "katon",
    "lightning": "raiton lightening",
    "water": "suiton",
    "yin": "inton seishin",
    "yang": "karada",
    "shurikenjutsu": "shuriken",
    "kenjutsu": "",
    "kayakujutsu": "",
    "bojutsu": "boujutsu boojutsu",
    "kyujutsu": "kyuujutsu",
}
TYPES = spellings(_TYPE_SPELLINGS, _TYPE_SPELLINGS)
# Real words that lie one letter from a known type or branch, and so would be taken for slips.
_LOOKALIKES = frozenset(
    {"mind", "wild", "wing", "wire", "fang", "dojutsu", "sojutsu", "jojutsu", "kinjutsu", "senjutsu"}
    | {"juinjutsu", "iaijutsu", "saijutsu", "zenjutsu", "ryujutsu"}
)

stat = choice("a stat", STATS)
branch = choice("a branch", BRANCHES)
category = choice("a category", CATEGORIES)
defense = choice("a stat or a kind of defense", STATS | spellings(("block", "dodge")))
trait = choice("a trait", TRAITS)


def known_type(words: str) -> str | None:
    """The type meant by "Katon", "Fire Release" or "fire style"."""
    return TYPES.get(re.sub(r"(release|style|jutsu)$", "", word := fold(words))) or TYPES.get(word)


def jutsu_type(node: Node) -> str:
    """Servers invent types, so any word will do, unless it is a slip: "fier" would convict a fire user."""
    typed = text(node)
    word = fold(typed)
    if known := known_type(typed) or BRANCHES.get(word):
        return known
    if len(word) > 3 and word not in _LOOKALIKES:
        from rapidfuzz.distance import OSA

        for name in (*_TYPE_SPELLINGS, *get_args(Branch)):
            if len(name) > 3 and OSA.distance(word, name, score_cutoff=1) == 1:
                raise Mistake(node.line, f'{quoted(typed)} is not a type; did you mean "{name}"?')
    return re.sub(r"( (release|style))+$", "", unaccented(typed).lower())
