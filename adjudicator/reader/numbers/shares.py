"""What the parts of a sum are credited to."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from adjudicator.reader.drafts import Draft
from adjudicator.reader.lines.line import Line
from adjudicator.reader.scene import Scene, first
from adjudicator.scoresheet import Basis, Purpose, Rolled, Share
from parser.language.folding import words_of
from parser.language.lexicon import Fit, core_of
from parser.language.vocabulary import GAME_WORDS, STATS, wordset
from parser.messages import Roll, Term

_PASSIVES = wordset("ability abilities passive passives abil abils")
_OWN = wordset("rank weapon base wpn blade sword")
_SHORTEST_STEM = 3


def sources_of(scene: Scene, draft: Draft) -> dict[str, tuple[str, ...]]:
    """The abilities and jutsu that this fighter could be crediting, each with the words of its name."""
    sheet = scene.sheets.characters.get(draft.actor)
    sources = {one.name: core_of(one.name) for one in sheet.abilities} if sheet else {}
    for one in scene.own.get(draft.player, ()):
        if use := one.use:
            sources[use.name] = _words_in(use.name, use.jutsu.aliases if use.jutsu else ())
    return sources


@lru_cache(maxsize=4096)
def _words_in(name: str, aliases: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for spelt in (name, *aliases) for word in core_of(spelt))


class KnownWords(Struct):
    """Names of people and jutsu, which do not make a remark any less about the game."""

    scene: Scene
    line: Line
    draft: Draft | None = None
    # Gathered when first needed. Most remarks are all in the game's own words.
    words: set[str] | None = None

    def __contains__(self, word: object) -> bool:
        if self.words is None:
            self.words = set().union(*self.scene.npcs.values())
            for named in self.line.said.named:
                if named.fit >= Fit.SHORT:
                    self.words.update(words_of(named.text))
            if self.draft:
                self.words.update(*sources_of(self.scene, self.draft).values())
        return word in self.words or word in self.scene.cast.words


def stats_in(line: Line) -> tuple[str, ...]:
    return tuple(dict.fromkeys(STATS[w] for one in line.said.clauses for w in one.words if w in STATS))


def shares_of(scene: Scene, draft: Draft, terms: Iterable[Term]) -> tuple[Share, ...]:
    return tuple([_share(scene, draft, term) if term.label else Share(term.value) for term in terms])


def _share(scene: Scene, draft: Draft, term: Term) -> Share:
    words = words_of(term.label)
    best, fitting = _best_sources(scene, draft, words)
    stat = first(STATS[word] for word in words if word in STATS)
    if stat and fitting < len(words):
        return Share(term.value, term.label, "stat", stat)
    if len(best) == 1:
        return Share(term.value, term.label, "listed", best[0])
    own = not _OWN.isdisjoint(words) and all(word in _OWN or word in GAME_WORDS for word in words)
    listed = () if best or own else scene.cast.names.lexicon.match_loosely(words)[0]
    if len(listed) == 1 and listed[0] in scene.sheets.jutsu:
        return Share(term.value, term.label, "listed", listed[0])
    if not _PASSIVES.isdisjoint(words) and "active" not in words:
        return Share(term.value, term.label, "passives")
    return Share(term.value, term.label, "own" if own else "")


def _best_sources(scene: Scene, draft: Draft, words: tuple[str, ...]) -> tuple[list[str], int]:
    """The sources whose names hold the most of these words, and how many that is."""
    sources = sources_of(scene, draft)
    stems = [word for word in words if len(word) >= _SHORTEST_STEM]
    fits = {name: _fitting(known, *stems) for name, known in sources.items()}
    most = max(fits.values(), default=0)
    return [name for name, count in fits.items() if count and count == most], most


@lru_cache(maxsize=4096)
def _fitting(name: tuple[str, ...], *stems: str) -> int:
    return sum(any(word.startswith(stem) or stem == word + "s" for word in name) for stem in stems)


def _with_labels(roll: Roll, line: Line, basic: bool) -> list[Term]:
    """A roll's comment may say what one of its numbers is for, or is made of."""
    told = [term for found in line.said.sums for term in found.terms if term.label]
    values = [term.value for term in roll.terms]
    if len(told) > 1 and values[-1] == sum(term.value for term in told):
        return [*roll.terms[:-1], *told]
    if basic and len(values) == 1 and not line.is_d20:
        # With no jutsu to name, its strange words can only be the source of its bonus.
        words = (word for clause in line.said.clauses for word in clause.words if word.isalpha())
        told = [Term(values[0], " ".join(word for word in words if word not in GAME_WORDS))]
    labels = {term.value: term.label for term in told if values.count(term.value) == 1}
    return [Term(term.value, term.label or labels.get(term.value, "")) for term in roll.terms]


def note_roll(scene: Scene, draft: Draft, line: Line, role: Purpose, sure: bool) -> None:
    roll = line.roll
    assert roll
    basis: Basis = "inferred" if not sure else "stated" if roll.source == "hand" else "printed"
    scene.facts.append(
        Rolled(
            line.place,
            roll.span,
            line.who,
            "confirmed" if line.message.key in scene.assigned else basis,
            move=draft.number,
            role=role,
            dice=roll.dice,
            value=roll.total,
            source=roll.source,
            stat=STATS.get(roll.stat or ""),
            modifier=roll.modifier,
            shares=shares_of(scene, draft, _with_labels(roll, line, draft.basic)) if roll.terms else (),
        )
    )
