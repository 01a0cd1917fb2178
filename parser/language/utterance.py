"""Everything that one message says, read without knowing the state of the fight."""

from bisect import bisect_left
from typing import Literal

from msgspec import Struct

from parser.language.clauses import STORY, Clause, Zone, cut_clauses
from parser.language.cues import mark_cues
from parser.language.figures import read_figures
from parser.language.lexicon import Lexicon
from parser.language.numerals import spell_in_digits
from parser.language.prose import find_prose
from parser.language.sums import Sum, read_sums
from parser.language.tags import Named, TagReader, Whole, find_whole_names
from parser.language.vocabulary import EVERYDAY, FIRST_PERSON, NUMBERS, SECOND_PERSON, TAG_WORDS, THIRD_PERSON

Answer = Literal["yes", "no"]
_SENTENCE_OPENERS = EVERYDAY | TAG_WORDS | FIRST_PERSON | SECOND_PERSON | THIRD_PERSON


class Utterance(Struct, eq=False):
    clauses: list[Clause] = []
    named: list[Named] = []
    sums: list[Sum] = []
    # Cues by how they were put: stated outside the story, told or spoken in it, asked about, or denied.
    said: frozenset[str] = frozenset()
    told: frozenset[str] = frozenset()
    asked: frozenset[str] = frozenset()
    denied: frozenset[str] = frozenset()
    # Words that may be people's names, each with its clause and place.
    people: list[tuple[str, Clause, int]] = []
    narration: int = 0
    aside: bool = False
    question: bool = False
    answer: Answer | None = None
    # It breaks off, or picks up, in the middle of an emote.
    runs_on: bool = False
    carries_on: bool = False

    def has(self, cue: str) -> bool:
        return cue in self.said or cue in self.told

    def narration_after(self, offset: int) -> int:
        """How many words of narration follow this place in the text."""
        count = 0
        for clause in reversed(self.clauses) if self.narration else ():
            if clause.spans[-1][0] < offset:
                break
            if clause.zone is Zone.NARRATION:
                count += len(clause.spans) - bisect_left(clause.spans, (offset, 0))
        return count


SILENCE = Utterance()


def read_utterance(
    text: str, lexicon: Lexicon, people: frozenset[str], *, aside: bool, stars: bool
) -> Utterance:
    """`aside`: the channel is out of character. `stars`: this speaker puts emotes in asterisks."""
    clauses = cut_clauses(text, aside)
    if not clauses:
        return SILENCE
    if not stars and not aside:
        find_prose(clauses)
    wholes = _find_names_and_numbers(clauses, lexicon)
    covered = {
        clause: {at for start, end, _ in found for at in range(start, end)}
        for clause, found in wholes.items()
    }
    mark_cues(clauses, covered)
    utterance = Utterance(clauses)
    utterance.named = TagReader(text, clauses, lexicon, people).read(wholes)
    utterance.sums = _sums_beside_costs(utterance, people)
    _unmark_names(utterance)
    for clause in clauses:
        _gather(utterance, clause, people)
    utterance.answer = _answer(clauses)
    if "beaten" in utterance.told or ("beaten" in utterance.said and not utterance.sums):
        utterance.told |= {"yield"}
    if utterance.narration:
        bare, unclosed = text.strip("* "), text.count("*") % 2 == 1
        utterance.runs_on = unclosed or bare.endswith(("-", "...", "…", "+", ",", ">>"))
        utterance.carries_on = unclosed or bare.startswith(("-", "...", "…", "+", "and ", "then "))
    return utterance


def _find_names_and_numbers(clauses: list[Clause], lexicon: Lexicon) -> dict[Clause, list[Whole]]:
    """Puts numbers into digits, except beside a name such as Eight Gates, and gives the whole names."""
    wholes = find_whole_names(clauses, lexicon)
    spared = {
        clause for clause, found in wholes.items() for start, _, _ in found if clause.words[start] in NUMBERS
    }
    if spell_in_digits([clause for clause in clauses if clause not in spared]):
        return find_whole_names(clauses, lexicon)
    return wholes


def _sums_beside_costs(utterance: Utterance, people: frozenset[str]) -> list[Sum]:
    figures = read_figures(utterance.clauses, people)
    if not figures:
        return []
    costs = {named.cost_span[1] for named in utterance.named if named.cost is not None}
    return read_sums([figure for figure in figures if figure.clause.spans[figure.at][1] not in costs])


def _unmark_names(utterance: Utterance) -> None:
    """A word in an unlisted name such as Hidden Guard is no cue either."""
    for named in utterance.named:
        clause = named.clause
        if clause.cues and named.tagged and (named.evident or named.names):
            start, end = named.span
            clause.cues = {
                cue: at for cue, at in clause.cues.items() if not start <= clause.spans[at][0] < end
            }


def _gather(utterance: Utterance, clause: Clause, people: frozenset[str]) -> None:
    zone = clause.zone
    if zone is Zone.NARRATION:
        utterance.narration += len(clause.words)
    elif zone is Zone.ASIDE or clause.lead == "(":
        utterance.aside = True
    if clause.question and zone is not Zone.NARRATION:
        utterance.asked = utterance.asked.union(clause.cues, clause.denied)
        utterance.question |= zone is not Zone.SPEECH
    elif (clause.cues or clause.denied) and not clause.musing:
        if zone in STORY:
            utterance.told = utterance.told.union(clause.cues)
        else:
            utterance.said = utterance.said.union(clause.cues)
            utterance.denied = utterance.denied | clause.denied if clause.denied else utterance.denied
    if not people.isdisjoint(clause.words):
        utterance.people += [(word, clause, at) for at, word in enumerate(clause.words) if word in people]


def _answer(clauses: list[Clause]) -> Answer | None:
    """A clear phrase anywhere outweighs a bare word: "nah, go ahead" is a yes, "ok but you said X" a no."""
    spoken = [
        clause
        for clause in clauses[:6]
        if not clause.question and (clause.zone is not Zone.NARRATION or clause is clauses[0])
    ]
    for clause in spoken:
        if "refuse" in clause.cues or "agree" in clause.denied or "permit" in clause.denied:
            return "no"
    bare: Answer | None = None
    for clause in spoken:
        if clause.cues and (clause.zone is not Zone.NARRATION or len(clause.words) <= 2):
            if "agree" in clause.cues:
                return "yes"
            bare = bare or _bare_answer(clause)
    return bare


def _bare_answer(clause: Clause) -> Answer | None:
    words = clause.words
    if len(words) > 3 and words[0] == "no" and words[1] not in _SENTENCE_OPENERS:
        # "No" before a noun may as well mean that there is no objection.
        return None
    no, yes = clause.cues.get("no", 9), clause.cues.get("yes", 9)
    if min(no, yes) > 2:
        return None
    return "no" if no < yes else "yes"
