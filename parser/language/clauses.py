"""Cuts a message into clauses, and tells narration from speech, tags and out-of-character talk."""

import re
from sys import intern
from typing import Literal

import regex
from msgspec import Struct

from parser.language.folding import fold
from parser.language.vocabulary import UNITS

# Speech is in quotes, and an aside is marked as out of character.
# Chat is unmarked: a character's speech, or the player's own.
Zone = Literal["narration", "speech", "chat", "aside", "bracket"]
STORY = ("narration", "speech")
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

    def is_in_a_name(self, at: int) -> bool:
        for start, end, _ in self.wholes:
            if at < end:
                return start <= at
        return False


# A run of plain words, and the token after it. The hottest pattern of all, and quicker in `re`.
_TOKENS = re.compile(
    r"""(?!\Z) *+((?:(?:[a-z]++(?<!\booc)|[0-9]++|[+=])(?: |(?=[,*)\]!?"]|\.(?!\d)|\Z)))*+)[^\S\n]*+"""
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
_ZONES: dict[str, Zone] = {'"': "speech", "((": "aside", "[[": "aside"}
# Asterisks inside these only stress a word.
_QUOTING = frozenset(('"', "))", ")"))
_SPELLINGS = {
    "out of character": "ooc",
    ":heart:": "❤",
    "half again": "x1.5",
    " 1,5 ": " 1.5",
    "x1,5": "x1.5",
}
# A quick sign of the marks that `_with_common_marks` rewrites.
_UNCOMMON = re.compile(r"[-=#:][a-z]|:\*\*|\*\*:|,5")
_EMOTE_MARKS = frozenset(("*", "_", "::"))
_KEPT = frozenset(("+", "-", "=", "->", "=>", ":", "&", "/", "👍", "✅", "👌", "👎", "❌", *UNITS))
_BREAKS = frozenset(".!,;|·•")
_MARKS = frozenset((*_CLOSERS, *_CLOSERS.values(), *_EMOTE_MARKS, "//", "\\\\", "-#", "\n"))
_TIMES = re.compile(r"(?:(?<=[\d)])|(?<=[\d)]\s))\*\s?\d")
_MAX_DEPTH = 8


class _Cutter:
    def __init__(self, text: str, aside: bool) -> None:
        self.text = text
        self.base: Zone = "aside" if aside else "chat"
        # What would close each open mark, and the zones within them, after that of the line.
        self.closers: list[str] = []
        self.zones: list[Zone] = [self._line_zone(text)]
        self.clauses: list[Clause] = []
        self.clause: Clause | None = None
        self.lead = "\n"
        self.sentence = self.stretch = 0

    def cut(self) -> list[Clause]:
        for match in _TOKENS.finditer(self.text):
            run, token = match.groups()
            if run:
                self._add(run, match.start(1))
            if token in self.closers:
                self._close(token)
            elif token in _MARKS:
                self._mark(token, match.start(2), match.end())
            elif token in _BREAKS:
                self._cut(token, token in ".!")
            elif token:
                self._take(token, match.start(2), match.end())
        return self.clauses

    def _line_zone(self, rest: str) -> Zone:
        line = rest.partition("\n")[0].strip()
        if "*" not in line and "((" not in line and line[-2:] in ("))", "//"):
            return "aside"
        return "narration" if line[:4] == "/me " else self.base

    def _add(self, run: str, start: int) -> None:
        """Takes words with one space between them."""
        clause = self.clause
        if clause is None:
            zone = self.zones[-1]
            nested = zone == "bracket" and self.lead != "[" and self.zones[-2] != "narration"
            clause = self.clause = Clause(zone, self.lead, self.sentence, self.stretch, nested)
            self.clauses.append(clause)
        words, spans = run.split(), clause.spans
        clause.words += map(intern, run.replace("'", "").split() if "'" in run else words)
        for word in words:
            end = start + len(word)
            spans.append((start, end))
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
        if mark in _EMOTE_MARKS:
            self._open_emote(mark, start, end)
        elif mark in _CLOSERS:
            self._open(mark, _ZONES.get(mark, "bracket"))
        elif mark == "\n":
            # An aside runs over several lines only if it is ever closed.
            rest = self.text[end:]
            self.closers = [one for one in self.closers if one in ("))", "]]") and one in rest]
            self.zones = [self._line_zone(rest), *(_ZONES["(("] for _ in self.closers)]
            self._begin_stretch(mark)
        elif mark in ("//", "\\\\", "-#"):
            self.closers, self.zones = [], ["aside"]
            self._begin_stretch("//")
        elif mark == "))" and ")" in self.closers:
            self._close(")")
            if ")" in self.closers:
                self._close(")")
        else:
            self._cut(">" if mark == ">" else ")")

    def _open_emote(self, mark: str, start: int, end: int) -> None:
        text = self.text
        if start and mark == "*" and _TIMES.match(text, start):
            self._add("x", start)
            return
        joined = text[start - 1 : start].isalnum() or text[end : end + 1].isdigit()
        must_close = mark != "*" or self.zones[0] == "aside"
        if not joined and (not must_close or text.find(mark, end) >= 0):
            self._open(mark, "narration" if _QUOTING.isdisjoint(self.closers) else self.zones[-1])

    def _open(self, mark: str, zone: Zone) -> None:
        if len(self.closers) < _MAX_DEPTH:
            self.zones.append(zone)
            self.closers.append(_CLOSERS.get(mark, mark))
            self._begin_stretch(mark)

    def _take(self, token: str, start: int, end: int) -> None:
        if token == "-" and not self._is_minus(end):
            self._cut(token)
        elif token in ("?", "y/n"):
            self._ask()
        elif token == "ooc" and (self.clause is None or self.text[end : end + 1] == ":"):
            # As a label it opens an aside. Within a sentence it is only a word.
            self.zones[-1] = "aside"
            if not self.closers:
                self._begin_stretch("//")
        elif token[0].isalnum():
            self._add(token.replace("-", " "), start)
        elif token in _KEPT and (self.clause is not None or token not in ":/"):
            self._add("=" if token in ("->", "=>") else token, start)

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


def cut_clauses(text: str, aside: bool) -> list[Clause]:
    """`aside`: the channel is out of character."""
    folded = fold(text)
    spelt = "ooc" in folded or "out of c" in folded or "half a" in folded
    if spelt or not text.isascii() or _UNCOMMON.search(folded):
        folded = _with_common_marks(folded)
    return _Cutter(folded, aside).cut()


def _with_common_marks(folded: str) -> str:
    """Rewrites labels and frames as marks that the cutter knows. The length stays, so that spans fit."""
    for spelt, common in _SPELLINGS.items():
        folded = folded.replace(spelt, common.ljust(len(spelt)))
    folded = _BOLD_LABEL.sub(lambda label: label[0].replace("*", " "), folded)
    folded = _OOC_LABEL.sub(lambda label: "//".ljust(len(label[0])), folded)
    return _FRAMED.sub(_reframe, folded)


def _reframe(framed: regex.Match[str]) -> str:
    """A frame that opens the message or holds a sentence is round an emote or a heading, not a tag."""
    words = framed[2] or framed[4]
    alone = len(framed[0]) == len(framed.string.strip())
    if words.strip().count(" ") < 4 and (framed.start() or alone):
        return f"{{{words}}}"
    return f"*{words}*" if framed[1] == "-" else framed[0]
