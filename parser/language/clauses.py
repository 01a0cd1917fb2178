"""Cuts a message into clauses, and tells narration from speech, tags and out-of-character talk."""

import re
from enum import Enum
from sys import intern

import regex
from msgspec import Struct

from parser.language.folding import fold
from parser.language.vocabulary import UNITS


class Zone(Enum):
    NARRATION = "narration"
    SPEECH = "speech"  # in quotes
    CHAT = "chat"  # unmarked: a character's speech, or the player's own
    ASIDE = "aside"  # marked as out of character
    BRACKET = "bracket"


STORY = (Zone.NARRATION, Zone.SPEECH)
# A name written out in full: where it starts and ends, and what it may stand for.
Whole = tuple[int, int, tuple[str, ...]]


class Clause(Struct, eq=False, gc=False):
    zone: Zone
    # The mark before it: an opening bracket, a dash, a comma, a line break.
    lead: str
    sentence: int
    # Clauses between the same two marks of zone or line share a stretch.
    stretch: int
    # In brackets within out-of-character talk.
    nested: bool
    words: list[str] = []
    # Where each word stands. They are kept only in a message with a name or a sum.
    spans: list[tuple[int, int]] = []
    wholes: tuple[Whole, ...] = ()
    question: bool = False
    musing: bool = False
    # Each cue with the index of its first word.
    cues: dict[str, int] = {}
    denied: frozenset[str] = frozenset()


# A run of plain words, and the token after it. The hottest pattern of all, and quicker in `re`.
_TOKENS = re.compile(
    r""" *+((?:(?!ooc\b)(?:[a-z]++|[0-9]++|[+=])(?: |(?=[,*)\]!?"]|\.(?!\d))))*+)[^\S\n]*+"""
    r"(w/o?(?=[\s\d+])|y/n|[^\W\d_]++(?:['-][^\W\d_]++)*+(?<!\bd(?=\d))"
    r"|\d{0,4}d\d{1,4}+|\d{1,3}(?:st|nd|rd|th)\b"
    r"|\d++(?:\.\d(?!\d))?|\*\*|//|\\\\|\(\(|\)\)|\[\[|\]\]|[-=]>|-#|__|::|\|\||~~|\n|\S|\Z)"
)
# Words between two dashes or two ornaments are as good as bracketed.
_FRAMED = regex.compile(
    r"(?<!\S)(?:([-=#])(\pL[\pL ':]{1,40}\pL)|(\p{So})([\pL ':]{3,40}))(?:\1|\3)(?![^\s.,!])"
)
_OOC_LABEL = regex.compile(r"[\[({<]{1,2}ooc:?[\])}>]{1,2}:?(?= *[^\s])")
# A field's label in a stat block. Its bold is no bracket.
_BOLD_LABEL = regex.compile(r"\*\*[\pL ]{1,20}(?::\*\*|\*\*:)")
_CLOSERS = {
    "(": ")", "[": "]", "{": "}", "<": ">", "「": "」", "『": "』", "【": "】", "«": "»",
    "⟨": "⟩", "《": "》", "〈": "〉",
    "((": "))", "[[": "]]", "`": "`", "**": "**", "~": "~", "__": "__", "||": "||", '"': '"',
}  # fmt: skip
_ZONES = {'"': Zone.SPEECH, "((": Zone.ASIDE, "[[": Zone.ASIDE}
# Asterisks inside these only stress a word.
_QUOTING = frozenset(('"', "))", ")"))
_SPELLINGS = {
    "out of character": "ooc",
    ":heart:": "❤",
    "half again": "x1.5",
    " 1,5 ": " 1.5",
    "x1,5": "x1.5",
}
_EMOTE_MARKS = frozenset(("*", "_", "::"))
_KEPT = frozenset(("+", "-", "=", "->", "=>", ":", "&", "/", "👍", "✅", "👌", "👎", "❌", *UNITS))
_BREAKS = frozenset(".!,;|·•")
_MARKS = frozenset((*_CLOSERS, *_CLOSERS.values(), *_EMOTE_MARKS, "//", "\\\\", "-#", "\n"))
_BEFORE_TIMES = tuple("0123456789)")
_MAX_DEPTH = 8


class _Cutter:
    def __init__(self, text: str, aside: bool) -> None:
        self.text = text
        self.base = Zone.ASIDE if aside else Zone.CHAT
        # What would close each open mark, and the zones within them, after that of the line.
        self.closers: list[str] = []
        self.zones = [self._line_zone(0)]
        self.clauses: list[Clause] = []
        self.clause: Clause | None = None
        self.lead = "\n"
        self.sentence = self.stretch = 0

    def _line_zone(self, start: int) -> Zone:
        line = self.text[start:].partition("\n")[0].strip()
        if line.endswith(("))", "//")) and "((" not in line and "*" not in line:
            return Zone.ASIDE
        return Zone.NARRATION if line.startswith("/me ") else self.base

    def add(self, run: str, start: int) -> None:
        """Takes words with one space between them."""
        if self.clause is None:
            *around, zone = self.zones
            nested = self.lead != "[" and zone is Zone.BRACKET and around[-1] is not Zone.NARRATION
            self.clause = Clause(zone, self.lead, self.sentence, self.stretch, nested)
            self.clauses.append(self.clause)
        words, spans = self.clause.words, self.clause.spans
        for word in run.split():
            words.append(intern(word.replace("'", "") if "'" in word else word))
            spans.append((start, end := start + len(word)))
            start = end + 1

    def _cut(self, lead: str, sentence: bool = False) -> None:
        if self.clause is not None or lead in "->":
            self.clause, self.lead = None, lead
        self.sentence += sentence

    def _begin_stretch(self, lead: str) -> None:
        self.clause, self.lead = None, lead
        self.sentence += lead != "("
        self.stretch += 1

    def _ask(self) -> None:
        for clause in reversed(self.clauses):
            clause.question = True
            # "Hp 40, counter?" states one thing and asks another, so only a wordy start is part of it.
            if clause.lead != "," or len(clause.words) <= 2 or clause.sentence != self.sentence:
                break
        self._cut("?", sentence=True)

    def _mark(self, mark: str, start: int, end: int) -> None:
        if mark in self.closers:
            self._close(mark)
        elif mark == "*" and self._multiplies(start, end):
            self.add("x", start)
        elif mark == "\n":
            # An aside runs over several lines only if it is ever closed.
            self.closers = [one for one in self.closers if one in ("))", "]]") and one in self.text[end:]]
            self.zones = [self._line_zone(end), *[Zone.ASIDE] * len(self.closers)]
            self._begin_stretch(mark)
        elif mark == "))" and ")" in self.closers:
            self._close(")")
            self._mark(")", start, end)
        elif mark in ("//", "\\\\", "-#"):
            self.closers, self.zones = [], [Zone.ASIDE]
            self._begin_stretch("//")
        elif len(self.closers) < _MAX_DEPTH:
            self._open(mark, start, end)

    def _multiplies(self, start: int, end: int) -> bool:
        after = self.text[end : end + 2].strip()
        return after[:1].isdigit() and self.text[max(start - 2, 0) : start].strip().endswith(_BEFORE_TIMES)

    def _open(self, mark: str, start: int, end: int) -> None:
        if mark in _EMOTE_MARKS:
            joined = self.text[start - 1 : start].isalnum() or self.text[end : end + 1].isdigit()
            must_close = mark != "*" or self.zones[0] is Zone.ASIDE
            if joined or (must_close and self.text.find(mark, end) < 0):
                return
            self.zones.append(Zone.NARRATION if _QUOTING.isdisjoint(self.closers) else self.zones[-1])
        elif mark in _CLOSERS:
            self.zones.append(_ZONES.get(mark, Zone.BRACKET))
        else:
            self._cut(">" if mark == ">" else ")")
            return
        self.closers.append(_CLOSERS.get(mark, mark))
        self._begin_stretch(mark)

    def _close(self, mark: str) -> None:
        while self.closers.pop() != mark:
            pass
        del self.zones[len(self.closers) + 1 :]
        self._cut("*" if mark in _EMOTE_MARKS else ")", sentence=mark != ")")
        self.stretch += 1

    def _is_minus(self, end: int) -> bool:
        after = self.text[end : end + 3]
        counted = self.clause is not None and self.clause.words[-1][0].isdigit()
        spaced = counted and after.lstrip()[:1].isdigit() and "cp" not in self.text[end : end + 8]
        return after[:1].isdigit() or spaced

    def take(self, token: str, start: int, end: int) -> None:
        if token in _MARKS:
            self._mark(token, start, end)
        elif token in _BREAKS or (token == "-" and not self._is_minus(end)):
            self._cut(token, sentence=token in ".!")
        elif token in ("?", "y/n"):
            self._ask()
        elif token == "ooc" and (self.clause is None or self.text[end : end + 1] == ":"):
            # As a label it opens an aside. Within a sentence it is only a word.
            self.zones[-1] = Zone.ASIDE
            if not self.closers:
                self._begin_stretch("//")
        elif token[0].isalnum():
            self.add(token.replace("-", " "), start)
        elif token in _KEPT and (self.clause is not None or token not in ":/"):
            self.add("=" if token in ("->", "=>") else token, start)


def cut_clauses(text: str, aside: bool) -> list[Clause]:
    """`aside`: the channel is out of character."""
    cutter = _Cutter(_with_common_marks(fold(text)), aside)
    for match in _TOKENS.finditer(cutter.text):
        run, token = match.groups()
        if run:
            cutter.add(run, match.start(1))
        if token:
            cutter.take(token, match.start(2), match.end())
    return cutter.clauses


def _with_common_marks(folded: str) -> str:
    """Rewrites labels and frames as marks that the cutter knows. The length stays, so that spans fit."""
    for spelt, common in _SPELLINGS.items():
        if spelt in folded:
            folded = folded.replace(spelt, common.ljust(len(spelt)))
    if "**" in folded and ":" in folded:
        folded = _BOLD_LABEL.sub(lambda label: label[0].replace("*", " "), folded)
    if "ooc" in folded:
        folded = _OOC_LABEL.sub(lambda label: "//".ljust(len(label[0])), folded)
    if folded.count("-") > 1 or folded.count("=") > 1 or folded.count("#") > 1 or not folded.isascii():
        folded = _FRAMED.sub(_reframe, folded)
    return folded


def _reframe(framed: regex.Match[str]) -> str:
    """A frame that opens the message or holds a sentence is round an emote or a heading, not a tag."""
    words = framed[2] or framed[4]
    alone = len(framed[0]) == len(framed.string.strip())
    if words.strip().count(" ") < 4 and (framed.start() or alone):
        return f"{{{words}}}"
    return f"*{words}*" if framed[1] == "-" else framed[0]
