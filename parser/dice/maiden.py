"""Dice Maiden, which prints the request and the faces apart."""

import re

from parser.dice.keeping import apply_operators
from parser.dice.stats import stat_of_labels
from parser.dice.sums import read_faces, read_sum
from parser.messages import Die, Roll

_HEAD = re.compile(r"(?:🎲|:game_die:|\?\??(?= ))?\s?(.{0,100}?) ?\b(?=request:|roll:)", re.IGNORECASE)
_REQUEST = re.compile(r"request: ?(.{1,300}?)(?= (?:rolls?|set \d+):|$)", re.IGNORECASE)
_FACES = re.compile(r"(~~)?`?\[([\d\s,*~!]+)\]")
_ROLL = re.compile(r"\brolls?: ?(?=[`\[])", re.IGNORECASE)
_TOTAL = re.compile(r"(?:=|result:) ?[`*]{0,3}(-?\d{1,12})", re.IGNORECASE)
_REASON = re.compile(r"reason: ?(.*)", re.IGNORECASE)
_GROUP = re.compile(r"(?<![a-z])(\d{0,4})d(\d{1,9}|%)((?: ?(?:k[hl]?|d[hl]?|i?e|i?r)\d{0,9}(?![\dd])){0,6})", re.I)
_SETS = re.compile(r"^\d{1,2} (?=[\d(d])")
_LABEL = re.compile(r"\(([^()\d][^()]{0,80})\)")


def read_maiden(text: str) -> list[Roll]:
    """Every roll in the text. A set of rolls has one request above it, and a line for each."""
    rolls = []
    roller, request, offset = None, "", 0
    for line in text.split("\n"):
        start, offset = offset, offset + len(line) + 1
        if line.startswith(">"):
            continue
        reason = _REASON.search(line)
        body = line[: reason.start()] if reason else line
        if asked := _REQUEST.search(body):
            head = _HEAD.match(body)
            roller = (head and head[1].strip().removeprefix("**").removesuffix("**").lstrip("@")) or None
            request = asked[1].strip("` ").removeprefix("[").removesuffix("]").removeprefix("/roll ")
        rolled = _ROLL.search(body)
        total = rolled and _TOTAL.search(body, rolled.end())
        if not (request and rolled and total):
            continue
        expression, _, comment = request.partition("!")
        label = reason[1].strip("`* ") if reason else comment.strip()
        parts = read_sum(_with_faces(expression, body[rolled.end() : total.start()]))
        if parts.dice:
            stat = stat_of_labels(label, parts.terms)
            dice, terms, span = tuple(parts.dice), tuple(parts.terms), (start, start + len(line))
            rolls.append(Roll(roller, dice, int(total[1]), "bot", stat, None, terms, label, span))
    return rolls


def _with_faces(request: str, printed: str) -> str:
    """The request in Avrae's spelling: each group of dice followed by its share of the faces."""
    request = _LABEL.sub(lambda label: label[0] if _GROUP.search(label[1]) else "", _SETS.sub("", request))
    lists = [(bool(struck), read_faces(faces, 0)) for struck, faces in _FACES.findall(printed)]
    faces = [die for struck, dice in lists if not struck for die in dice]
    dropped = [die for struck, dice in lists if struck for die in dice]
    groups = list(_GROUP.finditer(request))
    if len(faces) < sum(int(group[1] or 1) for group in groups):
        faces += dropped

    def fill(group: re.Match[str]) -> str:
        count = len(faces) if group.start() == groups[-1].start() else int(group[1] or 1)
        share: list[Die] = faces[:count]
        del faces[:count]
        if all(die.kept for die in share):
            share = apply_operators(share, group[3].replace(" ", ""), bare_keeps_highest=True)
        shown = ", ".join(str(die.value) if die.kept else f"~~{die.value}~~" for die in share)
        return f" {group[1]}d{group[2]} ({shown}) "

    return _GROUP.sub(fill, request)
