"""Reads each number in a message with the words that say what it is."""

from typing import Literal

from msgspec import Struct

from parser.language.clauses import Clause, Zone
from parser.language.vocabulary import FIRST_PERSON, MEASURES, SECOND_PERSON, UNITS, wordset

Link = Literal["", "=", "with", "versus", "cap", "limit", "times", "natural", "becomes"]

_LINKS: dict[str, Link] = {
    **dict.fromkeys(wordset("= so is makes total totals equals gives thats its for becomes make"), "="),
    **dict.fromkeys(wordset("with w w/ incl including inc"), "with"),
    **dict.fromkeys(wordset("vs v versus against beats beat"), "versus"),
    **dict.fromkeys(wordset("capped capping maxed cut trimmed clamped applying apply"), "cap"),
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
_MULTIPLIERS = {"doubled": 2.0, "double": 2.0, "doubles": 2.0, "tripled": 3.0}
_STATES = wordset("on at to")
_FORMER = (["instead", "of"], ["rather", "than"], ["up", "from"], ["down", "from"])
_MAX_DIGITS = 4
# A unit cut down to one letter and run into its number.
_INITIALS = {"h": "hp", "c": "cp"}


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


def read_figures(clauses: list[Clause], people: frozenset[str]) -> list[Figure]:
    figures: list[Figure] = []
    for clause in clauses:
        if clause.zone is Zone.NARRATION or clause.zone is Zone.SPEECH:
            continue
        words = clause.words
        used = -1
        for at, word in enumerate(words):
            if at <= used:
                continue
            if word in _MULTIPLIERS and "multicast" not in clause.cues and "reset" not in clause.cues:
                figures.append(Figure(0, clause, at, link="times", factor=_MULTIPLIERS[word]))
            elif word[0].isdigit() and len(word) <= _MAX_DIGITS and word.replace(".", "").isdecimal():
                figure, used = _read(clause, at, used, people)
                denied = (
                    not _DENIALS.isdisjoint(words[max(at - 3, 0) : at])
                    and "=" not in words[max(at - 3, 0) : at]
                )
                if (
                    not denied
                    and MEASURES.isdisjoint(words[at + 1 : at + 2])
                    and words[max(at - 2, 0) : at] not in _FORMER
                ):
                    figures.append(figure)
    return figures


def _read(clause: Clause, at: int, used: int, people: frozenset[str]) -> tuple[Figure, int]:
    """Also gives the index of the last word that belongs to the figure."""
    words = clause.words
    number = float(words[at])
    before = words[at - 1] if at else ""
    after = words[at + 1] if at + 1 < len(words) else ""
    figure = Figure(int(number + 0.5), clause, at)
    if 1 < number <= 3 and (before in ("x", "times") or (after == "x" and not _is_number(words, at + 2))):
        figure.link, figure.factor = "times", number
        return figure, at
    lead = at - 1
    if before in ("my", "the") and at > 1 and words[at - 2] in ("+", "plus", "minus"):
        lead -= 1
        before = words[lead]
    if before in ("+", "plus", "-", "minus", "less", "add", "adding"):
        figure.signed = True
        lead -= 1
        if before in ("-", "minus", "less"):
            figure.value = -figure.value
    end = at
    if after == "/" and _is_number(words, at + 2):
        figure.out_of = int(words[at + 2])
        end = at + 2
    _read_lead(figure, lead, used, people)
    end = _read_tail(figure, end)
    if before in _INITIALS and clause.spans[at - 1][1] == clause.spans[at][0]:
        figure.unit, figure.link, figure.about = _INITIALS[before], "", ""
    if not figure.signed and (first := figure.label.split(" ")[0]) in people:
        # A name is no label for a bonus. In "me 9 Ren 4" it belongs to the next number.
        figure.about, figure.label = figure.about or first, ""
    return figure, end


def _is_number(words: list[str], at: int) -> bool:
    return at < len(words) and words[at].isdecimal() and len(words[at]) <= _MAX_DIGITS


def _read_lead(figure: Figure, lead: int, used: int, people: frozenset[str]) -> None:
    words = figure.clause.words
    for at in range(lead, max(used, lead - 4), -1):
        word = words[at]
        if word in SECOND_PERSON:
            figure.about = figure.about or "you"
        elif word in FIRST_PERSON:
            figure.about = figure.about or "me"
        elif word in UNITS:
            # "+3 atk" names its unit after it, and "my turn 25" names none.
            if not figure.unit and not (UNITS[word] == "rounds" and word.startswith("t")):
                figure.unit = "round" if UNITS[word] == "rounds" else UNITS[word]
        elif word in _LINKS:
            if word == "cut" and not {"to", "down"} & set(words[at + 1 : at + 3]):
                break
            if not figure.link or (figure.link == "=" and words[lead] != "="):
                figure.link = _LINKS[word]
        elif word in ("have", "has", "got", "get") and at and words[at - 1] in SECOND_PERSON:
            figure.about = "you"
        elif word not in _FILLER:
            if word.isalpha() and not figure.about:
                figure.about = word
            break
    between = words[used + 1 : lead + 1] if used >= 0 else []
    if figure.signed and between == ["at"]:
        figure.link = "with"
    elif 0 < len(between) <= 4 and (
        (between[-1] in ("to", "into") and (not _CHANGES.isdisjoint(between) or "from" in words[:used]))
        or between == ["becomes"]
    ):
        figure.link = "becomes"
    elif lead > used and words[lead] in _STATES and figure.link not in ("cap", "limit") and not figure.signed:
        joined = used >= 0 and lead - used <= 2 and words[lead] == "to" and words[lead - 1] != "down"
        if joined:
            figure.link = "versus"
        elif "crit" not in figure.clause.cues:
            subject = words[lead - 1] if lead else ""
            figure.remaining = subject in _HOLDERS or (
                words[lead] != "to" and (subject in people or (not subject and figure.clause.lead != ","))
            )
    elif used >= 0 and lead - used == 2 and words[lead - 1] == "to":
        figure.link = "versus"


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
    skipped = tail[0] in ("more", "bonus", "total", "extra", "base", "flat") and len(tail) > 1
    unit = UNITS.get(tail[skipped])
    if (
        figure.signed
        and unit in ("hp", "cp", "level", "rounds")
        and len(tail) > 1
        and tail[1] not in _NO_LABELS
        and tail[1] != "back"
    ):
        # "+2 chakra lore" names an ability.
        unit = None
    if tail[skipped + 1 : skipped + 2] == [":"]:
        # In "HP: 27 CP: 20" the unit heads the next number.
        return end
    if unit and (not figure.unit or figure.unit == "round" or not _is_number(words, end + 2 + skipped)):
        figure.unit = unit
        end += 1 + skipped
    if "left" in tail or "remaining" in tail:
        figure.remaining = True
    if tail[0] in ("counts", "count", "applies", "applied"):
        figure.link = "cap"
    elif tail[0] in ("max", "cap") or tail[-1] == "limit":
        figure.link = "limit"
    elif (
        tail[0] == "to" and len(tail) > 1 and not figure.signed and not _is_number(words, end + len(tail) + 1)
    ):
        figure.about = "you" if tail[1] in SECOND_PERSON else "me" if tail[1] in FIRST_PERSON else tail[1]
    elif tail[0] not in _LINKS or tail[0] == "for":
        label = []
        for word in tail:
            if word in _LINKS and word != "for":
                break
            if word not in _NO_LABELS:
                label.append(word)
        figure.label = " ".join(label)
    return end
