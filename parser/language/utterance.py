"""Everything that one message says, read without knowing the state of the fight."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from parser.language.clauses import STORY, Clause, cut_clauses
from parser.language.cues import mark_cues
from parser.language.figures import MULTIPLIERS, Figure, read_figures
from parser.language.lexicon import Lexicon
from parser.language.numerals import spell_in_digits
from parser.language.prose import find_prose, is_a_footer
from parser.language.sums import Sum, read_sums
from parser.language.tags import Named, TagReader
from parser.language.vocabulary import EVERYDAY, FIRST_PERSON, NUMBERS, SECOND_PERSON, TAG_WORDS, THIRD_PERSON

Answer = Literal["yes", "no"]
# Unmarked words are out of character, speech beside emotes in asterisks, or perhaps narration.
# A narrator's story also says what happens in the game.
Voice = Literal["aside", "stars", "prose", "narrator"]
_SENTENCE_OPENERS = EVERYDAY | TAG_WORDS | FIRST_PERSON | SECOND_PERSON | THIRD_PERSON
_NUMBER_WORDS = frozenset((*NUMBERS, *MULTIPLIERS))
_NO_SPANS: list[tuple[int, int]] = []
_NO_CUES: dict[str, int] = {}


class Utterance(Struct, eq=False, gc=False):
    clauses: list[Clause] = []
    named: Sequence[Named] = ()
    sums: Sequence[Sum] = ()
    # Cues by how they were put: stated outside the story, told or spoken in it, asked about, or denied.
    said: frozenset[str] = frozenset()
    told: frozenset[str] = frozenset()
    asked: frozenset[str] = frozenset()
    denied: frozenset[str] = frozenset()
    # Those that were stated or told.
    shown: frozenset[str] = frozenset()
    # Every small number in it, whatever it is for.
    numbers: frozenset[int] = frozenset()
    # Words that may be people's names, each with its clause and place.
    people: tuple[tuple[str, Clause, int], ...] = ()
    narration: int = 0
    aside: bool = False
    question: bool = False
    answer: Answer | None = None
    # It breaks off, or picks up, in the middle of an emote.
    runs_on: bool = False
    carries_on: bool = False

    def narration_after(self, offset: int) -> int:
        """How many words of narration follow a name or a sum that ends here."""
        count = 0
        for clause in reversed(self.clauses) if self.narration else ():
            if clause.spans[-1][0] < offset:
                break
            if clause.zone == "narration":
                count += len(clause.spans) - bisect_left(clause.spans, (offset, 0))
        return count


SILENCE = Utterance()


def read_utterance(text: str, lexicon: Lexicon, people: frozenset[str], voice: Voice) -> Utterance:
    clauses = cut_clauses(text, voice == "aside")
    if not clauses:
        return SILENCE
    if voice in ("prose", "narrator"):
        find_prose(clauses, voice == "narrator")
    counting = [clause for clause in clauses if _find_names_and_numbers(clause, lexicon)]
    mark_cues(clauses)
    named = TagReader(text, clauses, lexicon, people).read()
    utterance = Utterance(clauses[:], named or ())
    if counting:
        _count(utterance, counting, people, ("speech",) if voice == "narrator" else STORY)
    for one in named:
        _unmark(one)
    _gather(utterance, people)
    utterance.answer = _answer(clauses)
    if "beaten" in utterance.told or ("beaten" in utterance.said and not utterance.sums):
        utterance.told |= {"yield"}
    utterance.shown = _joined(utterance.said, *utterance.told) if utterance.told else utterance.said
    if voice == "narrator":
        utterance.said = utterance.shown
    if utterance.narration:
        bare, unclosed = text.strip("* "), text.count("*") % 2 == 1
        utterance.runs_on = unclosed or bare.endswith(("-", "...", "…", "+", ",", ">>", " and"))
        utterance.carries_on = unclosed or bare.startswith(("-", "...", "…", "+", "and ", "then "))
    return utterance


def _find_names_and_numbers(clause: Clause, lexicon: Lexicon) -> bool:
    """Puts numbers into digits, except beside a name such as Eight Gates. False if it can hold no number."""
    words = clause.words
    if not lexicon.first_words.isdisjoint(words):
        clause.wholes = lexicon.whole_names(words)
    if "".join(words).isalpha() and _NUMBER_WORDS.isdisjoint(words):
        return False
    if clause.zone == "narration" and is_a_footer(words):
        clause.zone = "chat"
    spelt = clause.zone not in STORY and not _NUMBER_WORDS.isdisjoint(words)
    if spelt and not any(words[start] in NUMBERS for start, _, _ in clause.wholes):
        spell_in_digits(clause)
        clause.wholes = lexicon.whole_names(words)
    return True


def _count(
    utterance: Utterance, clauses: list[Clause], people: frozenset[str], story: tuple[str, ...]
) -> None:
    numbers: list[int] = []
    figures: list[Figure] = []
    for clause in clauses:
        numbers += [int(word) for word in clause.words if word.isdecimal() and len(word) <= 3]
        if clause.zone not in story:
            figures += read_figures(clause, people)
    for named in utterance.named:
        if named.cost is not None:
            figures = [one for one in figures if one.clause.spans[one.at] != named.cost_span]
    if numbers:
        utterance.numbers = _set_of(*numbers)
    if figures:
        utterance.sums = read_sums(figures)


def _gather(utterance: Utterance, people: frozenset[str]) -> None:
    for clause in utterance.clauses:
        zone, words = clause.zone, clause.words
        if zone == "narration":
            utterance.narration += len(words)
        elif zone == "aside" or clause.lead == "(":
            utterance.aside = True
        if clause.question and zone != "narration":
            utterance.asked = _joined(utterance.asked, *clause.cues, *clause.denied)
            utterance.question |= zone != "speech"
        elif (clause.cues or clause.denied) and not clause.musing:
            if zone in STORY:
                utterance.told = _joined(utterance.told, *clause.cues)
            else:
                utterance.said = _joined(utterance.said, *clause.cues)
                if clause.denied:
                    utterance.denied = _joined(utterance.denied, *clause.denied)
        if not people.isdisjoint(words):
            utterance.people += tuple([(word, clause, at) for at, word in enumerate(words) if word in people])
        if not (utterance.named or utterance.sums):
            # A copy has no room to spare.
            clause.words, clause.spans = words[:], _NO_SPANS
            clause.cues = _shared(*clause.cues.items()) if clause.cues else _NO_CUES


def _unmark(named: Named) -> None:
    """A word in an unlisted name such as Hidden Guard is no cue either."""
    clause, (start, end) = named.clause, named.span
    if clause.cues and named.tagged and (named.evident or named.names):
        clause.cues = {cue: at for cue, at in clause.cues.items() if not start <= clause.spans[at][0] < end}


# A long log's utterances are all held at once, so they share what they can.
@lru_cache(maxsize=4096)
def _joined(cues: frozenset[str], *more: str) -> frozenset[str]:
    return cues.union(more)


@lru_cache(maxsize=4096)
def _set_of(*numbers: int) -> frozenset[int]:
    return frozenset(numbers)


@lru_cache(maxsize=4096)
def _shared(*cues: tuple[str, int]) -> dict[str, int]:
    return dict(cues)


def _answer(clauses: list[Clause]) -> Answer | None:
    """A clear phrase anywhere outweighs a bare word: "nah, go ahead" is a yes, "ok but you said X" a no."""
    answer: Answer | None = None
    for clause in clauses[:6]:
        if not (clause.cues or clause.denied) or clause.question:
            continue
        told = clause.zone == "narration"
        if told and clause is not clauses[0]:
            continue
        if "refuse" in clause.cues or "agree" in clause.denied or "permit" in clause.denied:
            return "no"
        if not told or len(clause.words) <= 2:
            answer = "yes" if "agree" in clause.cues else answer or _bare_answer(clause)
    return answer


def _bare_answer(clause: Clause) -> Answer | None:
    words = clause.words
    if len(words) > 3 and words[0] == "no" and words[1] not in _SENTENCE_OPENERS:
        # "No" before a noun may as well mean that there is no objection.
        return None
    no, yes = clause.cues.get("no", 9), clause.cues.get("yes", 9)
    if min(no, yes) > 2:
        return None
    return "no" if no < yes else "yes"
