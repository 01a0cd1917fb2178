"""Rollem, which answers as a reply and puts the faces before the dice."""

import re
from collections.abc import Iterator

from parser.dice.stats import stat_of_labels
from parser.dice.sums import print_dice, read_faces, read_sum
from parser.messages import Roll, Term

_ARROW = r"(?:⟵|←|<-|\?)"
_VALUE = r"(-?\d{1,12})(?:\.\d{1,20})?"
_COMPARED = r" ?(?<![<>])(?:[<>=]=|[<>=])(?![<>]) ?"
_ANSWER = re.compile(
    r"(?:\|\|)?(?:@(.{1,100}?), ?)??(?:\|\|)?(?:['‘’](.{0,300})['‘’], ?)?[` *]{0,6}"
    rf"(?:(?:Success|Failure)![ *]{{0,4}}{_ARROW} ?{_VALUE}{_COMPARED})?"
    rf"{_VALUE}[` *]{{0,6}}{_ARROW} ?(?=.*\[)"
)
# Its newer parser puts an arrow between the faces and their dice too.
_GROUP = re.compile(
    rf"\[([\d\s,*~!]+)\] {{0,2}}(?:{_ARROW} )?(\d{{0,4}})d(\d{{1,9}}|%)([a-z!<>\d]{{0,20}})", re.IGNORECASE
)
_STEP = re.compile(rf"(?:{_VALUE}|\[[\d\s,*~!]+\]) {{0,2}}{_ARROW} ")


def read_rollem(text: str) -> list[Roll]:
    rolls = []
    offset = 0
    quoted: str | None = None
    for line in text.split("\n"):
        start, offset = offset, offset + len(line) + 1
        if not (answer := _ANSWER.match(line)):
            # The reply's quote, where a paste has left it inside the answer.
            quoted = line[1:100].strip() if line.startswith("@") else quoted
            continue
        for total, working in _sides(answer):
            parts = read_sum(working)
            if "++" in working or "--" in working:
                # These add to every die.
                parts.terms = [Term(total - sum(die.value for die in parts.dice if die.kept))]
            # With `<<` or `>>` the answer counts dice, and is no sum of them.
            if parts.dice and "<<" not in line and ">>" not in line:
                label = (answer[2] or "").strip()
                stat = stat_of_labels(label, parts.terms)
                dice, terms, span = tuple(parts.dice), tuple(parts.terms), (start, start + len(line))
                rolls.append(Roll(answer[1] or quoted, dice, total, "bot", stat, None, terms, label, span))
    return rolls


def _sides(answer: re.Match[str]) -> Iterator[tuple[int, str]]:
    """Each total with its working in Avrae's spelling. A comparison has two."""
    working = _STEP.sub("", _GROUP.sub(_as_avrae, answer.string[answer.end() :]))
    if answer[3] is None:
        yield int(answer[4]), working
    else:
        yield from zip((int(answer[3]), int(answer[4])), re.split(_COMPARED, working), strict=False)


def _as_avrae(group: re.Match[str]) -> str:
    return print_dice(group[2], group[3], read_faces(group[1], 0), group[4])
