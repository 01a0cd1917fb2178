"""Finds narration that has no asterisks round it, by how it reads."""

import math

from parser.language.clauses import Clause
from parser.language.vocabulary import CHAT_WORDS, FIRST_PERSON, SECOND_PERSON, THIRD_PERSON, UNITS, wordset

# A bare word of these after the prose is the player's own note.
_ANNOUNCING = wordset("stacking skipping hiding countering escaping defending")
_NO_VERBS = wordset("thats this lets whats whos thanks sounds hits misses yours works ties lands oops")


def is_a_footer(words: list[str]) -> bool:
    """A few words round a number and its unit are no story, even in italics."""
    return len(words) <= 5 and not UNITS.keys().isdisjoint(words) and any(map(str.isdecimal, words))


def find_prose(clauses: list[Clause], narrator: bool) -> None:
    if not (sentences := _unmarked_sentences(clauses)):
        return
    bracket = next((clause.stretch for clause in clauses if clause.zone == "bracket"), math.inf)
    plain = [
        one
        for one in sentences
        if not _is_chatty(one) and not (one[0].stretch > bracket and _is_afterthought(one))
    ]
    words = [word for sentence in plain for clause in sentence for word in clause.words]
    if not words:
        return
    tagged = any(one.zone in ("bracket", "speech") or one.lead in ("-", ">") for one in clauses)
    if _is_narration(words, tagged, len(plain) == len(sentences)) or (narrator and _has_subject(words)):
        for sentence in plain:
            for clause in sentence:
                clause.zone = "narration"


def _unmarked_sentences(clauses: list[Clause]) -> list[list[Clause]]:
    sentences: dict[tuple[int, int], list[Clause]] = {}
    for clause in clauses:
        if clause.zone == "chat":
            sentences.setdefault((clause.stretch, clause.sentence), []).append(clause)
    return list(sentences.values())


def _is_afterthought(sentence: list[Clause]) -> bool:
    """A short remark that trails a tag is no narration."""
    first = sentence[0]
    short = len(sentence) == 1 and len(first.words) < 6
    return short and first.lead in ",)" and THIRD_PERSON.isdisjoint(first.words)


def _has_subject(words: list[str]) -> bool:
    """ "The ogre swings"."""
    return words[0] == "the" and any(map(_is_verb, words[2:5]))


def _is_verb(word: str) -> bool:
    return len(word) > 3 and word[-1] == "s" != word[-2] and word not in _NO_VERBS


def _is_narration(words: list[str], tagged: bool, whole: bool) -> bool:
    told = not THIRD_PERSON.isdisjoint(words)
    if not (FIRST_PERSON.isdisjoint(words) and SECOND_PERSON.isdisjoint(words)):
        return (told and len(words) >= 8) or (tagged and len(words) >= 5)
    enough = 6 if whole else 9
    return told or (_is_verb(words[0]) and len(words) > 1) or len(words) >= (3 if tagged else enough)


def _is_chatty(sentence: list[Clause]) -> bool:
    words = [word for clause in sentence for word in clause.words]
    if sentence[0].lead == ">" and len(words) <= 10 and THIRD_PERSON.isdisjoint(words):
        return True
    if len(words) <= 3 and words[0] in _ANNOUNCING:
        return True
    if sentence[-1].question and len(words) <= 6:
        return True
    if len(words) >= 9 and not THIRD_PERSON.isdisjoint(words):
        return sum(word in CHAT_WORDS for word in words) > 1
    return not CHAT_WORDS.isdisjoint(words) or any(word[0].isdigit() for word in words)
