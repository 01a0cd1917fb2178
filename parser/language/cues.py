"""Marks each clause with the cues that it holds, and with whether it asks or only muses."""

from parser.language.clauses import Clause, Zone
from parser.language.vocabulary import CUES, MUSINGS, NEGATIONS, QUESTION_STARTS, phrases, wordset

_NEGATION_REACH = 3
_INTERJECTIONS = wordset("wait hm hmm actually oh ooh so hey")


def _index() -> dict[str, list[tuple[list[str], list[str]]]]:
    cues_of: dict[tuple[str, ...], list[str]] = {}
    for cue, text in CUES.items():
        for phrase in phrases(text):
            clipped = tuple(word[:-1] if len(word) > 5 and word.endswith("ing") else word for word in phrase)
            for form in {phrase, clipped}:
                cues_of.setdefault(form, []).append(cue)
    by_first_word: dict[str, list[tuple[list[str], list[str]]]] = {}
    for phrase in sorted(cues_of, key=len, reverse=True):
        by_first_word.setdefault(phrase[0], []).append((list(phrase), cues_of[phrase]))
    return by_first_word


_PHRASES = _index()
_SECOND_WORDS = {first: {phrase[1] for phrase, _ in found if phrase[1:]} for first, found in _PHRASES.items()}
_SINGLES = {first: found[-1:] if len(found[-1][0]) == 1 else [] for first, found in _PHRASES.items()}


def mark_cues(clauses: list[Clause], named: dict[Clause, set[int]]) -> None:
    """`named` holds the words that belong to names: a jutsu called Hidden Guard is no cue."""
    musing_in = -1
    for clause in clauses:
        words = clause.words
        _find_cues(clause, named.get(clause, ()))
        if clause.cues:
            _drop_lookalikes(clause)
        if clause.zone is Zone.NARRATION:
            continue
        clause.question |= _asks(words)
        if _muses(clause):
            clause.musing = True
            if words[0] in ("if", "remember", "imagine", "suppose"):
                musing_in = clause.sentence
        elif musing_in == clause.sentence:
            clause.musing = True


def _drop_lookalikes(clause: Clause) -> None:
    words = clause.words
    if "spend" in clause.cues and not any("stack" in word or "bank" in word for word in words):
        del clause.cues["spend"]
    at = clause.cues.get("counter") if clause.zone is Zone.NARRATION else None
    if at and words[at] == "counter" and words[at - 1] in ("the", "his", "her"):
        # The furniture.
        del clause.cues["counter"]


def _muses(clause: Clause) -> bool:
    words = clause.words
    if "fix" in clause.cues or "permit" in clause.cues:
        return False
    return (
        not MUSINGS.isdisjoint(words)
        or ("next" in words and _is_plan(words))
        or ("was" in words and _is_regret(words))
    )


def _is_regret(words: list[str]) -> bool:
    at = words.index("was")
    return words[at + 1 : at + 2] in (["gonna"], ["going"], ["about"], ["hoping"], ["thinking"])


def _is_plan(words: list[str]) -> bool:
    """ "Next turn I stack" is a plan; "I lose my next turn" and "for the next 3 rounds" are facts."""
    at = words.index("next")
    return words[at - 1 : at] not in (["my"], ["your"], ["ur"], ["the"], ["his"], ["her"], ["and"])


def _asks(words: list[str]) -> bool:
    start = 0
    while start < len(words) - 2 and words[start] in _INTERJECTIONS:
        start += 1
    begs = "i" in words and any(
        words[at : at + 2] in (["can", "i"], ["may", "i"], ["could", "i"], ["if", "i"])
        and (words[at] != "if" or words[at - 1] in ("mind", "ok"))
        for at in range(1, len(words))
    )
    begs |= words[-2:] == ["dont", "mind"] and "if" in words
    return begs or (words[start],) in QUESTION_STARTS or tuple(words[start : start + 2]) in QUESTION_STARTS


def _find_cues(clause: Clause, named: set[int] | tuple[()]) -> None:
    words = clause.words
    last = len(words) - 1
    taken = 0
    for at, word in enumerate(words):
        if word not in _PHRASES or at < taken or at in named:
            continue
        longer = at < last and words[at + 1] in _SECOND_WORDS[word]
        for phrase, cues in _PHRASES[word] if longer else _SINGLES[word]:
            if longer and words[at : at + len(phrase)] != phrase:
                continue
            negated = at and not NEGATIONS.isdisjoint(words[max(at - _NEGATION_REACH, taken - 1, 0) : at])
            for cue in cues:
                if negated:
                    clause.denied |= {cue}
                else:
                    clause.cues.setdefault(cue, at)
            taken = at + len(phrase)
            break
