"""The names that a log may use, and how surely some words mean one of them."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import filterfalse

from parser.language.clauses import Whole
from parser.language.folding import words_of
from parser.language.vocabulary import ELEMENTS, SCHOOLS, wordset

_SMALL_WORDS = wordset("the of on a an no jutsu technique in and :") | ELEMENTS | SCHOOLS
# In a shorter word, one letter makes another word too easily: wall, well.
_SURE_SLIP_LENGTH = 6


class Fit(IntEnum):
    UNKNOWN = 0
    LOOSE = 1  # may be another name altogether, so it grounds no violation
    SHORT = 2  # part of the name, or the name with one slipped letter
    EXACT = 3


def core_words(words: Sequence[str]) -> tuple[str, ...]:
    """A name without its element, so that Katon: X and Fire Style: X are one."""
    if ":" in words[:-1]:
        words = words[len(words) - words[::-1].index(":") :] or words
    elif len(words) > 2 and words[1] in SCHOOLS:
        words = words[2:]
    return tuple(filterfalse(_SMALL_WORDS.__contains__, words))


@lru_cache(maxsize=8192)
def core_of(name: str) -> tuple[str, ...]:
    return core_words(words_of(name))


class Lexicon:
    def __init__(self, spellings: Iterable[tuple[str, str]] = ()) -> None:
        """Takes pairs of a spelling and the name that it stands for."""
        self._names: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._lengths: dict[str, list[int]] = {}
        self._holders: dict[str, set[str]] = {}
        # By a first letter and a length, the words that may be meant, each with its letters.
        self._alike: dict[tuple[str, int], list[tuple[str, frozenset[str]]]] = {}
        self._nearest = lru_cache(maxsize=8192)(self._find_nearest)
        for spelling, name in spellings:
            for form in {words_of(spelling), words_of(spelling.rpartition(":")[2])}:
                self._add(form, name)
        self.first_words = frozenset(self._lengths)

    def _add(self, form: tuple[str, ...], name: str) -> None:
        if not form:
            return
        for spelt in {form, ("".join(form),)}:
            self._names[spelt] = tuple(dict.fromkeys((*self._names.get(spelt, ()), name)))
            self._lengths[spelt[0]] = sorted({len(spelt), *self._lengths.get(spelt[0], ())}, reverse=True)
        for word in form:
            if word not in _SMALL_WORDS:
                if word not in self._holders:
                    entry, size = (word, frozenset(word)), len(word)
                    for length in range(size - 1 - (size >= 10), size + 2 + (size >= 6)):
                        self._alike.setdefault((word[0], length), []).append(entry)
                self._holders.setdefault(word, set()).add(name)

    def whole_names(self, words: list[str]) -> tuple[Whole, ...]:
        """Of those that overlap, the first and longest."""
        found, end, lengths = [], 0, self._lengths
        for at, word in enumerate(words):
            if word in lengths and end <= at:
                for length in lengths[word]:
                    if at + length <= len(words) and (
                        names := self._names.get(tuple(words[at : at + length]))
                    ):
                        end = at + length
                        found.append((at, end, names))
                        break
        return tuple(found)

    def match_loosely(self, words: Sequence[str]) -> tuple[tuple[str, ...], Fit]:
        """The names that hold every one of these words, allowing for slips."""
        names: set[str] | None = None
        fit = Fit.SHORT
        for word in core_words(words):
            found = self._nearest(word)
            if found is None:
                return (), Fit.UNKNOWN
            names = self._holders[found[0]] if names is None else names & self._holders[found[0]]
            fit = min(fit, found[1])
        return (tuple(sorted(names)), fit) if names else ((), Fit.UNKNOWN)

    def _find_nearest(self, word: str) -> tuple[str, Fit] | None:
        for form in (word, word.removesuffix("s"), word + "s"):
            if form in self._holders:
                return form, Fit.SHORT
        if len(word) < 4:
            return None
        reach, letters = 2 if len(word) >= 8 else 1, frozenset(word)
        near = sorted(
            (slips(word, other), other)
            for other, its_letters in self._alike.get((word[0], len(word)), ())
            if len(letters ^ its_letters) <= 2 * reach
        )
        if not near or near[0][0] > reach or (len(near) > 1 and near[1][0] == near[0][0]):
            return None
        distance, other = near[0]
        return other, Fit.SHORT if distance == 1 and len(other) >= _SURE_SLIP_LENGTH else Fit.LOOSE


def slips(word: str, other: str) -> int:
    """How many letters are wrong, missing, extra or swapped. Anything over two is three."""
    if abs(len(word) - len(other)) > 2 or len(set(word).symmetric_difference(other)) > 4:
        return 3
    return _distance()(word, other, score_cutoff=2)


@cache
def _distance() -> Callable[..., int]:
    # Imported late: most logs have no slip, and it is a tenth of the start-up time.
    from rapidfuzz.distance import OSA

    return OSA.distance
