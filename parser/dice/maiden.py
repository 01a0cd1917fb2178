"""Dice Maiden, which prints the request and the faces apart."""

import re

from parser.dice.keeping import apply_operators
from parser.dice.stats import stat_of_labels
from parser.dice.sums import print_dice, read_faces, read_sum
from parser.messages import Die, Roll

_ROLLER = re.compile(r"(?:🎲|:game_die:|\?\??(?= ))?\s?(.{0,100}?) ?\b(?=request:|rolls?:)", re.IGNORECASE)
_REQUEST = re.compile(r"request: ?(.{1,300}?)(?= (?:\*\*|rolls?:|set \d+:)|$)", re.IGNORECASE)
_REASON = re.compile(r"\breason: ?(.*?)(?: request:.*)?$", re.IGNORECASE)
# In an older set of rolls, each line begins with its faces.
_FACES_START = re.compile(r"\brolls?: ?(?=[`\[])|^(?=`?\[)", re.IGNORECASE)
_FACES = re.compile(r"\[([\d\s,*~!]+)\]")
_TOTAL = re.compile(r"(?:=|result:) ?[`*]{0,3}(-?\d{1,12})", re.IGNORECASE)
_GROUP = re.compile(
    r"(?<![a-z\d])(\d{0,4})d(\d{1,9}|%)((?: ?(?:k[hl]?|d[hl]?|i?e|i?r)\d{0,9}(?![\da-ce-jl-z])){0,6})", re.I
)
_SET_COUNT = re.compile(r"^\d{1,2} (?=[\d(d])")
_ADVANTAGE = re.compile(r"^([+-])d(\d+)", re.IGNORECASE)
_NOTE = re.compile(r"\([a-z][^()]{0,80}\)", re.IGNORECASE)


def read_maiden(text: str) -> list[Roll]:
    """Every roll in the text. A set of rolls has one request above it, and a line for each."""
    rolls = []
    roller, request, offset = None, "", 0
    for line in text.split("\n"):
        start, offset = offset, offset + len(line) + 1
        if line.startswith(">"):
            continue
        if asked := _REQUEST.search(line):
            request = asked[1].strip("` ").removeprefix("[").removesuffix("]").removeprefix("/roll ")
            if named := _ROLLER.match(line):
                roller = named[1].strip().removeprefix("**").removesuffix("**").removeprefix("@") or roller
        faces = _FACES_START.search(line)
        total = faces and _TOTAL.search(line, faces.end())
        if not (request and faces and total):
            continue
        expression, _, comment = request.partition("!")
        reason = _REASON.search(line, total.end())
        label = reason[1].strip("`* ") if reason else comment.strip()
        parts = read_sum(_with_faces(expression, line[faces.end() : total.start()]))
        if parts.dice:
            stat = stat_of_labels(label, parts.terms)
            dice, terms, span = tuple(parts.dice), tuple(parts.terms), (start, start + len(line))
            rolls.append(Roll(roller, dice, int(total[1]), "bot", stat, None, terms, label, span))
    return rolls


def _with_faces(request: str, printed: str) -> str:
    """The request in Avrae's spelling: each group of dice followed by its share of the faces."""
    request = _NOTE.sub(lambda note: note[0] if _GROUP.search(note[0]) else "", _SET_COUNT.sub("", request))
    request = _ADVANTAGE.sub(lambda die: f"2d{die[2]}k{'h' if die[1] == '+' else 'l'}1", request.strip())
    lists = _face_lists(printed)
    counts = [int(group[1] or 1) for group in _GROUP.finditer(request)]
    if len(lists) != len(counts):
        faces = [die for dice, _ in lists for die in dice]
        starts = [sum(counts[:index]) for index in range(len(counts))]
        lists = [(faces[start:end], []) for start, end in zip(starts, [*starts[1:], None], strict=False)]
    shares = iter(lists)

    def fill(group: re.Match[str]) -> str:
        dice, dropped = next(shares)
        if len(dice) < int(group[1] or 1):
            dice = dice + [Die(0, die.value, False) for die in dropped]
        elif all(die.kept for die in dice):
            dice = apply_operators(dice, group[3].replace(" ", ""), bare_keeps_highest=True)
        return print_dice(group[1], group[2], dice)

    return _GROUP.sub(fill, request)


def _face_lists(printed: str) -> list[tuple[list[Die], list[Die]]]:
    """Each list of faces, with the dropped dice that follow it. No sign or comma stands before those."""
    lists: list[tuple[list[Die], list[Die]]] = []
    end = 0
    for found in _FACES.finditer(printed):
        dice = read_faces(found[1], 0)
        if lists and not printed[end : found.start()].strip("`~ "):
            lists[-1] = lists[-1][0], dice
        else:
            lists.append((dice, []))
        end = found.end()
    return lists
