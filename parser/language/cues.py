"""Marks each clause with the cues that it holds, and with whether it asks or only muses."""

from msgspec import Struct

from parser.language.clauses import Clause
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
_FIRST_WORDS = frozenset(_PHRASES)
# No clause asks or muses without one of these.
_MOODS = MUSINGS.union((start[0] for start in QUESTION_STARTS), ("next", "was"))


def mark_cues(clauses: list[Clause]) -> None:
    musing_in, before = -1, clauses[0]
    for clause in clauses:
        words = clause.words
        if not _FIRST_WORDS.isdisjoint(words):
            _find_cues(clause)
        if clause.zone != "narration":
            if not _MOODS.isdisjoint(words):
                clause.question = clause.question or _asks(words)
                clause.musing = _muses(clause)
            if clause.musing and words[0] in ("if", "remember", "imagine", "suppose"):
                musing_in = clause.sentence
            elif musing_in == clause.sentence or (before.musing and _is_quoted_by(before, clause)):
                clause.musing = True
        before = clause


def _find_cues(clause: Clause) -> None:
    """The longest phrase wins. A jutsu called Hidden Guard is no cue."""
    words, taken = clause.words, 0
    for at, word in enumerate(words):
        if word not in _PHRASES or at < taken or (clause.wholes and clause.is_in_a_name(at)):
            continue
        branch, end, reach = _PHRASES[word], at + 1, taken - 1
        if cues := branch.cues:
            taken = end
        while end < len(words) and words[end] in branch.onward:
            branch, end = branch.onward[words[end]], end + 1
            if branch.cues:
                cues, taken = branch.cues, end
        for cue in cues:
            if at and not NEGATIONS.isdisjoint(words[max(at - _NEGATION_REACH, reach, 0) : at]):
                clause.denied |= {cue}
            elif cue not in clause.cues:
                clause.cues[cue] = at
    if "spend" in clause.cues or "counter" in clause.cues:
        _drop_lookalikes(clause)


def _is_quoted_by(before: Clause, clause: Clause) -> bool:
    """ "If I went [Gale Palm]": each mark that opens or closes counts a sentence, and no stop may add one."""
    marks = 2 if before.zone == "bracket" else 1
    return clause.zone in ("bracket", "speech") and clause.sentence - before.sentence <= marks


def _drop_lookalikes(clause: Clause) -> None:
    words = clause.words
    if "spend" in clause.cues and not any("stack" in word or "bank" in word for word in words):
        del clause.cues["spend"]
    at = clause.cues.get("counter") if clause.zone == "narration" else None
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
