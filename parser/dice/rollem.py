"""Rollem, which answers as a reply and puts the faces before the dice."""

import re

from parser.dice.keeping import apply_operators
from parser.dice.stats import stat_of_labels
from parser.dice.sums import print_dice, read_faces, read_sum
from parser.messages import Roll

_ANSWER = re.compile(
    r"(?:@(.{1,100}?), ?)??(?:['‘’](.{0,300})['‘’], ?)?[` *]{0,6}(-?\d{1,12})(?:\.\d{1,20})?[` *]{0,6}"
    r"(?:⟵|←|<-|\?) ?(?=.*\[)"
)
_GROUP = re.compile(r"\[([\d\s,*~!]+)\] ?(\d{0,4})d(\d{1,9}|%)([a-z!<>\d]{0,20})", re.IGNORECASE)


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
        parts = read_sum(_GROUP.sub(_as_avrae, line[answer.end() :]))
        if parts.dice:
            label = (answer[2] or "").strip()
            stat = stat_of_labels(label, parts.terms)
            dice, terms, span = tuple(parts.dice), tuple(parts.terms), (start, start + len(line))
            rolls.append(
                Roll(answer[1] or quoted, dice, int(answer[3]), "bot", stat, None, terms, label, span)
            )
    return rolls


def _as_avrae(group: re.Match[str]) -> str:
    dice = read_faces(group[1], 0)
    if all(die.kept for die in dice):
        dice = apply_operators(dice, group[4], bare_keeps_highest=True)
    return print_dice(group[2], group[3], dice)
