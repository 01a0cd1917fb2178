"""Settles which jutsu or ability a name stands for, given who said it and what they face."""

from functools import lru_cache

from adjudicator.events import Event
from adjudicator.replay.moves import Use
from adjudicator.replay.scene import Scene
from adjudicator.rosters.model import Jutsu
from parser.language.clauses import Zone
from parser.language.folding import words_of
from parser.language.lexicon import Fit, core_words, slips
from parser.language.tags import Named

ELEMENTS = ("earth", "wind", "fire", "lightning", "water")


def use_of(scene: Scene, event: Event, named: Named) -> Use | None:
    """None where the name is a passive ability, or someone else's."""
    who = event.who
    if not named.names:
        sure = named.evident or named in event.habitual
        return Use(_as_first_written(scene, who, named.text), event, named, sure=sure)
    jutsu = [scene.sheets.jutsu[name] for name in named.names if name in scene.sheets.jutsu]
    abilities = [one for name in named.names if (one := scene.sheets.ability(who, name))]
    actives = [ability for ability in abilities if ability.active]
    if len(jutsu) > 1 or (jutsu and named.fit is not Fit.EXACT):
        jutsu = _narrow(scene, who, jutsu)
    sure = named.fit >= Fit.SHORT and len(jutsu) + len(actives) == 1
    if actives and (not jutsu or not _suits(scene, who, jutsu[0]) or named.fit is Fit.EXACT):
        return Use(actives[0].name, event, named, ability=actives[0], sure=named.fit >= Fit.SHORT)
    if jutsu:
        sure &= named.fit is Fit.EXACT or " " in named.text or _suits(scene, who, jutsu[0])
        return Use(jutsu[0].name, event, named, jutsu[0], sure=sure, listed_cost=jutsu[0].cp)
    if bare := [name for name in named.names if name in scene.sheets.costs]:
        sure = named.fit >= Fit.SHORT and len(bare) == 1
        return Use(bare[0], event, named, sure=sure, listed_cost=scene.sheets.costs[bare[0]])
    corrected = any(tag.jutsu in named.names for tag in scene.sheets.tags)
    if corrected or (not abilities and (named.free or named.evident)):
        return Use(named.names[0] if corrected else named.text, event, named)
    return None


def woven_use(scene: Scene, emotes: list[Event], category: str) -> Use | None:
    """A name too faint to be a declaration by itself, now that a roll shows that something was declared."""
    theirs = {move.use.name for move in scene.exchange if move.use and emotes and move.actor != emotes[0].who}
    best: Use | None = None
    for event in emotes:
        for named in event.said.named:
            clause = named.clause
            if named.theirs or clause.musing or (clause.question and clause.zone is not Zone.SPEECH):
                continue
            use = (
                use_of(scene, event, named)
                if named.tagged or named.names or clause.zone is Zone.NARRATION
                else None
            )
            if use is None or use.ability or use.name in theirs:
                continue
            if use.jutsu and use.jutsu.categories and category not in use.jutsu.categories:
                continue
            if best is None or named.fit >= best.named.fit:
                best = use
    return best


def same_jutsu(one: Use, other: Use) -> bool:
    if one.jutsu and other.jutsu and one.sure and other.sure:
        return one.name == other.name
    shared = set(one.named.names) & set(other.named.names)
    return bool(shared) or any(
        is_spelling_of(mine, theirs)
        for mine in (one.name, one.named.text)
        for theirs in (other.name, other.named.text)
    )


@lru_cache(maxsize=4096)
def is_spelling_of(text: str, name: str) -> bool:
    """Whether one is the other, shortened or misspelt."""
    short, long = sorted((core_words(words_of(text.rpartition(":")[2])), core_words(words_of(name))), key=len)
    if not short:
        return False
    if "".join(short) in ("".join(long), "".join(word[0] for word in long)):
        return True
    return all(any(_alike(word, other) for other in long) for word in short)


def _alike(word: str, other: str) -> bool:
    if word == other:
        return True
    if word[0] != other[0] or min(len(word), len(other)) < 3:
        return False
    return other.startswith(word) or word.startswith(other) or slips(word, other) <= 1 + (len(other) > 5)


def _as_first_written(scene: Scene, who: str, text: str) -> str:
    used = scene.used.get(who, set())
    if text in used:
        return text
    known = [name for name in sorted(used) if name not in scene.sheets.jutsu and is_spelling_of(text, name)]
    return known[0] if len(known) == 1 else text


def _suits(scene: Scene, who: str, jutsu: Jutsu) -> bool:
    character = scene.sheets.characters.get(who)
    if character is None or not character.types:
        return True
    return all(kind in character.types for kind in jutsu.types if kind in ELEMENTS)


def _narrow(scene: Scene, who: str, jutsu: list[Jutsu]) -> list[Jutsu]:
    wanted = "defensive" if scene.threats(who) else "offensive"
    used = scene.used.get(who, set())
    for fitting in (
        lambda one: _suits(scene, who, one),
        lambda one: wanted in one.categories or (wanted == "offensive" and "defensive" not in one.categories),
        lambda one: one.name in used,
    ):
        jutsu = list(filter(fitting, jutsu)) or jutsu
    return jutsu
