"""Reads each number in a message with the words that say what it is."""

from itertools import filterfalse, takewhile
from string import ascii_lowercase
from typing import Literal

from msgspec import Struct

from parser.language.clauses import Clause
from parser.language.vocabulary import FIRST_PERSON, MEASURES, SECOND_PERSON, UNITS, phrases, wordset

Link = Literal["", "=", "with", "versus", "cap", "limit", "times", "natural", "becomes"]

_LINKS: dict[str, Link] = {
    **dict.fromkeys(wordset("= so is makes total totals equals gives thats its for becomes make"), "="),
    **dict.fromkeys(wordset("with w w/ incl including inc"), "with"),
    **dict.fromkeys(wordset("vs v versus against beats beat"), "versus"),
    **dict.fromkeys(wordset("capped capping maxed cut applying apply"), "cap"),
    **dict.fromkeys(wordset("cap caps max limit"), "limit"),
    **dict.fromkeys(wordset("nat natural"), "natural"),
}
_FILLER = wordset(
    "a an the my it that at to of : on now me only just in from down up by be then your ur you u"
)
_NO_LABELS = (
    _FILLER | frozenset(_LINKS) | wordset("+ - / & and plus minus x lol each both left more here too btw")
)
_HOLDERS = wordset(
    "im youre ur hes shes is am are down me you back still now sitting puts leaves ended so and"
)
_DENIALS = wordset("not didnt never wasnt isnt aint doesnt")
_CHANGES = wordset("goes go going up down rises drops bumped raised turns")
MULTIPLIERS = {"doubled": 2.0, "double": 2.0, "doubles": 2.0, "tripled": 3.0}
_PER_ROUND = frozenset(phrases("a|per|each|every round|turn|rd"))
_BETWEEN_A_PAIR = wordset("- v")
_STATES = wordset("on at to")
_SIGNS = {**dict.fromkeys(wordset("+ plus add adding"), 1), **dict.fromkeys(wordset("- minus less"), -1)}
_PRONOUNS = {**dict.fromkeys(FIRST_PERSON, "me"), **dict.fromkeys(SECOND_PERSON, "you")}
_FORMER = (["instead", "of"], ["rather", "than"], ["up", "from"], ["down", "from"])
_SHORTHAND = frozenset(ascii_lowercase) - {"x", *_LINKS}
_LARGEST_PART = 12
_MAX_DIGITS = 4
# In words: how far back the "from" of "from 9 to 14" is looked for.
_REACH = 40


class Figure(Struct, eq=False):
    value: int
    clause: Clause
    at: int
    signed: bool = False
    link: Link = ""
    unit: str = ""
    label: str = ""
    # "me", "you", or another word that may be a name.
    about: str = ""
    # The 64 of 36/64.
    out_of: int | None = None
    factor: float = 1.0
    # Worded as what is left: "im on 9", "27 left".
    remaining: bool = False


def read_figures(clause: Clause, people: frozenset[str]) -> list[Figure]:
    figures, used = [], -1
    for at, word in enumerate(clause.words):
        if at <= used:
            continue
        if word[0].isdigit() and len(word) <= _MAX_DIGITS and word.replace(".", "").isdecimal():
            figure, used = _read(clause, at, used, people)
            if _is_meant(clause, at):
                figures.append(figure)
        elif word in MULTIPLIERS and "multicast" not in clause.cues:
            figures.append(Figure(0, clause, at, link="times", factor=MULTIPLIERS[word]))
    if len(figures) > 1:
        _label_from_before(figures)
    return figures


def _label_from_before(figures: list[Figure]) -> None:
    """In "earth 3 warding 2 so 31" each label leads its number."""
    parts = list(takewhile(lambda one: not (one.link or one.unit) and one.value <= _LARGEST_PART, figures))
    if len(parts) < 2 or parts[-1].label or not all(one.label for one in parts[:-1]):
        return
    if parts[0].about in ("", "me", "you") or parts[0].at > 3:
        return
    labels = [parts[0].about, *(one.label for one in parts[:-1])]
    for figure, label in zip(parts, labels, strict=True):
        figure.label = label


def _is_meant(clause: Clause, at: int) -> bool:
    """False for "not 12", "instead of 12", "12 minutes", "2v2", "19-20", and shorthand such as "q12"."""
    words = clause.words
    joined = not _BETWEEN_A_PAIR.isdisjoint(words[at - 1 if at else 0 : at + 2])
    if joined and (_is_pair(clause, at) or (at > 1 and _is_pair(clause, at - 2))):
        return False
    if at:
        before = words[at - 3 if at > 3 else 0 : at]
        if before[-1] in _SHORTHAND and clause.spans[at - 1][1] == clause.spans[at][0]:
            return False
        if before[-2:] in _FORMER or not (_DENIALS.isdisjoint(before) or "=" in before):
            return False
    return MEASURES.isdisjoint(words[at + 1 : at + 2])


def _is_pair(clause: Clause, at: int) -> bool:
    """Two sides, or a range or a score. Nobody subtracts down to nothing."""
    words = clause.words
    if not (_is_number(words, at) and _is_number(words, at + 2)):
        return False
    joined = clause.spans[at + 2][0] - clause.spans[at][1] == 1
    rises = words[at + 1] == "-" and int(words[at]) <= int(words[at + 2]) and "=" not in words
    return joined and (rises or (words[at + 1] == "v" and max(int(words[at]), int(words[at + 2])) < 5))


def _read(clause: Clause, at: int, used: int, people: frozenset[str]) -> tuple[Figure, int]:
    """Also gives the index of the last word that belongs to the figure."""
    words = clause.words
    number = float(words[at])
    figure, end = Figure(int(number + 0.5), clause, at), at
    after = words[at + 1] if at + 1 < len(words) else ""
    if 1 < number <= 3 and (
        (at and words[at - 1] in ("x", "times")) or (after == "x" and not _is_number(words, at + 2))
    ):
        figure.link, figure.factor = "times", number
        return figure, at
    if after in ("/", "of", "out") and (whole := _whole_at(words, at)):
        figure.out_of, end = int(words[whole]), whole
    if at and (lead := _read_sign(figure)) > used:
        _read_lead(figure, lead, used)
        if words[lead] in _STATES or words[lead] in ("into", "becomes"):
            _read_transition(figure, lead, used, people)
    if after:
        end = _read_tail(figure, end)
    if figure.label and not figure.signed and (first := figure.label.split(" ")[0]) in people:
        # A name is no label for a bonus. In "me 9 Ren 4" it belongs to the next number.
        figure.about, figure.label = figure.about or first, ""
    return figure, end


def _whole_at(words: list[str], at: int) -> int | None:
    """Where the 46 of "15/46" or "15 out of 46" stands. "2 of 3" counts rounds or hits."""
    whole = at + 2 + (words[at + 1 : at + 3] == ["out", "of"])
    if not _is_number(words, whole):
        return None
    worded = words[whole - 1] == "of" and int(words[whole]) >= max(float(words[at]), _LARGEST_PART)
    return whole if worded or words[whole - 1] == "/" else None


def _is_number(words: list[str], at: int) -> bool:
    return at < len(words) and words[at].isdecimal() and len(words[at]) <= _MAX_DIGITS


def _read_sign(figure: Figure) -> int:
    """Gives the index of the word before the figure and its sign."""
    words, lead = figure.clause.words, figure.at - 1
    if lead > 0 and words[lead] in ("my", "the") and words[lead - 1] in ("+", "plus", "minus"):
        lead -= 1
    if lead < 0 or words[lead] not in _SIGNS:
        return lead
    figure.signed = True
    figure.value *= _SIGNS[words[lead]]
    return lead - 1


def _read_lead(figure: Figure, lead: int, used: int) -> None:
    """The words before it may say whose it is, its unit, and how it bears on the last number."""
    words = figure.clause.words
    for at in range(lead, max(used, lead - 4), -1):
        word = words[at]
        if word in _PRONOUNS:
            figure.about = figure.about or _PRONOUNS[word]
        elif word in UNITS:
            figure.unit = figure.unit or _leading_unit(word)
        elif word in _LINKS:
            if not figure.link or (figure.link == "=" and words[lead] != "="):
                figure.link = _LINKS[word]
        elif word in ("have", "has", "got", "get") and at and words[at - 1] in SECOND_PERSON:
            figure.about = "you"
        elif word not in _FILLER:
            if word.isalpha() and not figure.about:
                figure.about = word
            break


def _leading_unit(word: str) -> str:
    """ "Round 3" is no duration, and "my turn 25" names no unit."""
    if UNITS[word] != "rounds":
        return UNITS[word]
    return "" if word.startswith("turn") else "round"


def _read_transition(figure: Figure, lead: int, used: int, people: frozenset[str]) -> None:
    """Tells "9 goes up to 14" from "21 to 17" and from "down to 9"."""
    words = figure.clause.words
    between = words[used + 1 : lead + 1] if used >= 0 else []
    if _is_change(between, words[max(used - _REACH, 0) : used]):
        figure.link = "becomes"
    elif words[lead] in _STATES and figure.link not in ("cap", "limit") and not figure.signed:
        if between[-1:] == ["to"] and len(between) <= 2 and between[0] != "down":
            figure.link = "versus"
        else:
            figure.remaining = _is_state(figure.clause, lead, people)


def _is_change(between: list[str], earlier: list[str]) -> bool:
    if 0 < len(between) <= 4 and between[-1] in ("to", "into"):
        return not _CHANGES.isdisjoint(between) or "from" in earlier
    return between == ["becomes"]


def _is_state(clause: Clause, at: int, people: frozenset[str]) -> bool:
    """Whether this "on", "at" or "to" tells where someone stands."""
    return not at or clause.words[at - 1] in _HOLDERS or clause.words[at - 1] in people


def _read_tail(figure: Figure, end: int) -> int:
    words = figure.clause.words
    tail = []
    for word in words[end + 1 : end + 5]:
        if word[0].isdigit() or word in ("+", "-", "=", "plus"):
            break
        tail.append(word)
    if not tail:
        return end
    if tail[:2] == ["to", "hit"]:
        figure.unit = "attack"
        return end + 2
    if tuple(tail[:2]) in _PER_ROUND and not figure.unit:
        figure.unit = "tick"
        return end + 2
    skipped = 1 if tail[0] in ("more", "bonus", "total", "extra", "base", "flat") and len(tail) > 1 else 0
    if tail[skipped + 1 : skipped + 2] == [":"]:
        # In "HP: 27 CP: 20" the unit heads the next number.
        return end
    unit = UNITS.get(tail[skipped])
    if unit and (figure.unit in ("", "round") or not _is_number(words, end + 2 + skipped)):
        figure.unit = unit
        end += 1 + skipped
    _read_purpose(figure, tail)
    return end


def _read_purpose(figure: Figure, tail: list[str]) -> None:
    """The words after it may make it what is left, a cap, or a named bonus."""
    figure.remaining |= "left" in tail or "remaining" in tail
    if tail[0] in ("counts", "count", "applies", "applied"):
        figure.link = "cap"
    elif tail[0] in ("max", "cap") or tail[-1] == "limit":
        figure.link = "limit"
    else:
        figure.label = " ".join(filterfalse(_NO_LABELS.__contains__, takewhile(_is_in_a_label, tail)))


def _is_in_a_label(word: str) -> bool:
    return word not in _LINKS or word == "for"
