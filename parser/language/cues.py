"""Marks each clause with the cues that it holds, and with whether it asks or only muses."""

from itertools import pairwise

from msgspec import Struct

from parser.language.clauses import Clause, Zone
from parser.language.vocabulary import CUES, MUSINGS, NEGATIONS, QUESTION_STARTS, phrases, wordset

_NEGATION_REACH = 3
_INTERJECTIONS = wordset("wait hm hmm actually oh ooh so hey")
_REGRETS = wordset("gonna going about hoping thinking")
_BEFORE_A_FACT = wordset("my your ur the his her and")


class _Branch(Struct):
    """The cues of the phrase that ends here, and the words that may carry it on."""

    cues: list[str] = []
    onward: "dict[str, _Branch]" = {}


def _index() -> dict[str, _Branch]:
    root = _Branch()
    for cue, text in CUES.items():
        for phrase in phrases(text):
            clipped = tuple(word[:-1] if len(word) > 5 and word.endswith("ing") else word for word in phrase)
            for form in {phrase, clipped}:
                branch = root
                for word in form:
                    branch = branch.onward.setdefault(word, _Branch())
                branch.cues.append(cue)
    return root.onward


_PHRASES = _index()


def mark_cues(clauses: list[Clause]) -> None:
    musing_in = -1
    for before, clause in pairwise((clauses[0], *clauses)):
        _find_cues(clause)
        if "spend" in clause.cues or "counter" in clause.cues:
            _drop_lookalikes(clause)
        if clause.zone is not Zone.NARRATION:
            clause.question = clause.question or _asks(clause.words)
            clause.musing = _muses(clause)
            if clause.musing and clause.words[0] in ("if", "remember", "imagine", "suppose"):
                musing_in = clause.sentence
            clause.musing |= musing_in == clause.sentence or (before.musing and _is_quoted_by(before, clause))


def _find_cues(clause: Clause) -> None:
    """The longest phrase wins. A jutsu called Hidden Guard is no cue."""
    words, taken = clause.words, 0
    named = [at for start, end, _ in clause.wholes for at in range(start, end)] if clause.wholes else ()
    for at, word in enumerate(words):
        if word not in _PHRASES or at < taken or at in named:
            continue
        branch, end, cues, before = _PHRASES[word], at + 1, _PHRASES[word].cues, taken
        taken = end if cues else taken
        while end < len(words) and words[end] in branch.onward:
            branch, end = branch.onward[words[end]], end + 1
            if branch.cues:
                cues, taken = branch.cues, end
        for cue in cues:
            if at and not NEGATIONS.isdisjoint(words[max(at - _NEGATION_REACH, before - 1, 0) : at]):
                clause.denied |= {cue}
            else:
                clause.cues.setdefault(cue, at)


def _is_quoted_by(before: Clause, clause: Clause) -> bool:
    """ "If I went [Gale Palm]": each mark that opens or closes counts a sentence, and no stop may add one."""
    marks = 2 if before.zone is Zone.BRACKET else 1
    return clause.zone in (Zone.BRACKET, Zone.SPEECH) and clause.sentence - before.sentence <= marks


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
    # "Next turn I stack" is a plan; "I lose my next turn" and "for the next 3 rounds" are facts.
    plans = "next" in words and _BEFORE_A_FACT.isdisjoint(words[: words.index("next")][-1:])
    regrets = "was" in words and not _REGRETS.isdisjoint(words[words.index("was") + 1 :][:1])
    return plans or regrets or not MUSINGS.isdisjoint(words)


def _asks(words: list[str]) -> bool:
    start = 0
    while words[start] in _INTERJECTIONS and start < len(words) - 2:
        start += 1
    if (words[start],) in QUESTION_STARTS or tuple(words[start : start + 2]) in QUESTION_STARTS:
        return True
    if "i" in words and any(_begs(words, at) for at in range(2, len(words)) if words[at] == "i"):
        return True
    return "if" in words and words[-2:] == ["dont", "mind"]


def _begs(words: list[str], at: int) -> bool:
    return words[at - 1] in ("can", "may", "could") or words[at - 2 : at] in (["mind", "if"], ["ok", "if"])
