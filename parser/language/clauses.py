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


class Clause(Struct, eq=False):
    zone: Zone
    # The mark before it: an opening bracket, a dash, a comma, a line break.
    lead: str
    sentence: int
    # Clauses between the same two marks of zone or line share a stretch.
    stretch: int
    # In brackets within out-of-character talk.
    nested: bool
    words: list[str] = []
    spans: list[tuple[int, int]] = []
    question: bool = False
    musing: bool = False
    # Each cue with the index of its first word.
    cues: dict[str, int] = {}
    denied: frozenset[str] = frozenset()


# The hottest pattern of all, and quicker in the standard module.
_TOKEN = re.compile(
    # A plain word is the commonest token, and taking the spaces before it saves a search.
    r" *+([a-z]{2,}+(?= )|w/o?(?=[\s\d+])|y/n|[^\W\d_]++(?:['-][^\W\d_]++)*+(?<!\bd(?=\d))"
    r"|\d{0,4}d\d{1,4}+|\d{1,3}(?:st|nd|rd|th)\b"
    r"|\d++(?:\.\d(?!\d))?|\*\*|//|\\\\|\(\(|\)\)|\[\[|\]\]|[-=]>|-#|__|::|\|\||~~|\n|\S)"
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
    "((": "))", "[[": "]]", "`": "`", "**": "**", "~": "~", "__": "__", "||": "||",
}  # fmt: skip
_EMOTE_MARKS = frozenset(("*", "_", "::"))
_KEPT = frozenset(("+", "=", ":", "&", "/", "?", "👍", "✅", "👌", "👎", "❌", *UNITS))
_BREAKS = frozenset(",;|·•>")
_MARKS = frozenset((*_CLOSERS, *_CLOSERS.values(), *_EMOTE_MARKS, '"', "//", "\\\\", "-#", "\n"))
_BEFORE_TIMES = tuple("0123456789)")
_MAX_DEPTH = 8


class _Cutter:
    def __init__(self, text: str, aside: bool) -> None:
        self.text = text
        self.base = Zone.ASIDE if aside else Zone.CHAT
        self.line_zone = self._line_zone(0)
        self.open: list[tuple[str, Zone]] = []
        self.clauses: list[Clause] = []
        self.clause: Clause | None = None
        self.lead = "\n"
        self.sentence = 0
        self.stretch = 0

    def _line_zone(self, start: int) -> Zone:
        end = self.text.find("\n", start)
        line = self.text[start : end if end >= 0 else None].strip()
        if line.endswith(("))", "//")) and "((" not in line and "*" not in line:
            return Zone.ASIDE
        return Zone.NARRATION if line.startswith("/me ") else self.base

    def word(self, word: str, span: tuple[int, int]) -> None:
        clause = self.clause
        if clause is None:
            zone = self.open[-1][1] if self.open else self.line_zone
            around = self.open[-2][1] if len(self.open) > 1 else self.line_zone
            nested = zone is Zone.BRACKET and around is not Zone.NARRATION and self.lead != "["
            clause = self.clause = Clause(zone, self.lead, self.sentence, self.stretch, nested)
            self.clauses.append(clause)
        clause.words.append(word)
        clause.spans.append(span)

    def cut(self, lead: str, sentence: bool = False, stretch: bool = False) -> None:
        if self.clause is not None or lead in _CLOSERS or lead in "->":
            self.lead = lead
        self.clause = None
        if sentence:
            self.sentence += 1
        if stretch:
            self.stretch += 1

    def _begin_line(self, lead: str, zone: Zone) -> None:
        self.line_zone = zone
        self.cut(lead, sentence=True, stretch=True)
        self.lead = lead

    def ask(self) -> None:
        for clause in reversed(self.clauses):
            clause.question = True
            # "Hp 40, counter?" states one thing and asks another, so only a wordy start is part of it.
            if clause.lead != "," or len(clause.words) <= 2 or clause.sentence != self.sentence:
                break
        self.cut("?", sentence=True)

    def mark(self, mark: str, start: int, end: int) -> None:
        if mark == "*" and self._multiplies(start, end):
            self.word("x", (start, end))
        elif mark == "\n":
            # An aside runs over several lines only if it is ever closed.
            asides = (one for one in self.open if one[0] in ("))", "]]"))
            self.open = [one for one in asides if self.text.rfind(one[0]) >= end]
            self._begin_line(mark, self._line_zone(end))
        elif self._in(mark):
            while self.open.pop()[0] != mark:
                pass
            self.cut("*" if mark in _EMOTE_MARKS else ")", sentence=mark != ")", stretch=True)
        elif mark == "))" and self._in(")"):
            self.mark(")", start, end)
            self.mark(")", start, end)
        elif mark in ("//", "\\\\", "-#"):
            self.open.clear()
            self._begin_line("//", Zone.ASIDE)
        elif len(self.open) < _MAX_DEPTH:
            self._begin(mark, start, end)

    def _multiplies(self, start: int, end: int) -> bool:
        before, after = self.text[max(start - 2, 0) : start].strip(), self.text[end : end + 2].strip()
        return after[:1].isdigit() and before.endswith(_BEFORE_TIMES) and not self._in("*")

    def _begin(self, mark: str, start: int, end: int) -> None:
        if mark in _EMOTE_MARKS:
            joined = self.text[start - 1 : start].isalnum() or self.text[end : end + 1].isdigit()
            must_close = mark != "*" or self.line_zone is Zone.ASIDE
            if joined or (must_close and self.text.find(mark, end) < 0):
                return
            quoted = self._in('"') or self._in("))") or self._in(")")
            self.open.append((mark, self.open[-1][1] if quoted else Zone.NARRATION))
        elif mark == '"':
            self.open.append((mark, Zone.SPEECH))
        elif mark in _CLOSERS:
            self.open.append((_CLOSERS[mark], Zone.ASIDE if mark in ("((", "[[") else Zone.BRACKET))
        else:
            self.cut(">" if mark == ">" else ")")
            return
        self.cut(mark, sentence=mark != "(", stretch=True)
        self.lead = mark

    def _in(self, closer: str) -> bool:
        return bool(self.open) and (self.open[-1][0] == closer or closer in [entry[0] for entry in self.open])

    def dash(self, start: int, end: int) -> None:
        """A minus sign, or a break."""
        after = self.text[end : end + 3]
        counted = self.clause is not None and self.clause.words[-1][0].isdigit()
        spaced = counted and after.lstrip()[:1].isdigit() and self.text[end : end + 8].find("cp") < 0
        if after[:1].isdigit() or spaced:
            self.word("-", (start, end))
        else:
            self.cut("-")

    def sign(self, token: str, start: int, end: int) -> None:
        """Any token but a plain word or number."""
        if token in _MARKS:
            self.mark(token, start, end)
        elif token in ".!":
            self.cut(token, sentence=True)
        elif token in _BREAKS:
            self.cut(token)
        elif token in ("?", "y/n"):
            self.ask()
        elif token == "-":
            self.dash(start, end)
        elif token in ("->", "=>"):
            self.word("=", (start, end))
        elif token[0].isalnum():
            for part in token.split("-"):
                self.word(part.replace("'", ""), (start, start + len(part)))
                start += len(part) + 1
        elif token in _KEPT and (self.clause is not None or token not in ":/"):
            self.word(token, (start, end))

    def ooc(self, start: int, end: int) -> None:
        """As a label it opens an aside. Within a sentence it is only a word."""
        if self.clause is not None and self.text[end : end + 1] != ":":
            self.word("ooc", (start, end))
        elif self.open:
            self.open[-1] = (self.open[-1][0], Zone.ASIDE)
        else:
            self.mark("//", start, end)


def cut_clauses(text: str, aside: bool) -> list[Clause]:
    """`aside`: the channel is out of character."""
    cutter = _Cutter(_with_common_marks(fold(text)), aside)
    for match in _TOKEN.finditer(cutter.text):
        token = match[1]
        if not token.isalnum():
            cutter.sign(token, *match.span(1))
        elif token == "ooc":
            cutter.ooc(*match.span(1))
        elif (clause := cutter.clause) is None:
            cutter.word(intern(token), match.span(1))
        else:
            clause.words.append(intern(token))
            clause.spans.append(match.span(1))
    return cutter.clauses


def _with_common_marks(folded: str) -> str:
    """Rewrites labels and frames as marks that the cutter knows. The length stays, so that spans fit."""
    folded = folded.replace("out of character", "ooc".ljust(len("out of character")))
    if "**" in folded and ":" in folded:
        folded = _BOLD_LABEL.sub(lambda label: label[0].replace("*", " "), folded)
    if "ooc" in folded:
        folded = _OOC_LABEL.sub(lambda label: "//".ljust(len(label[0])), folded)
    folded = folded.replace(":heart:", "❤".ljust(len(":heart:")))
    if folded.count("-") > 1 or "=" in folded or "#" in folded or not folded.isascii():
        folded = _FRAMED.sub(_reframe, folded)
    return folded


def _reframe(framed: regex.Match[str]) -> str:
    """A frame that opens the message or holds a sentence is round an emote or a heading, not a tag."""
    words = framed[2] or framed[4]
    alone = len(framed[0]) == len(framed.string.strip())
    if words.strip().count(" ") < 4 and (framed.start() or alone):
        return f"{{{words}}}"
    return f"*{words}*" if framed[1] == "-" else framed[0]
