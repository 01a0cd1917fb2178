"""Dice Maiden, which prints the request and the faces apart."""

import re
from functools import lru_cache

from msgspec.structs import replace

from parser.dice.stats import stat_of_labels
from parser.dice.sums import Sum, print_dice, read_faces, read_sum, without_faces
from parser.messages import Die, Roll, Term

_ROLLER = re.compile(r"(?:🎲|:game_die:|\?\??(?= ))?\s?(.{0,100}?) ?\b(?=request:|rolls?:)", re.IGNORECASE)
_REQUEST = re.compile(
    r"request: ?(`[^`]{1,300}`|.{1,300}?(?= (?:\*\*|rolls?:|set \d+:|result:|= -?\d)|$))", re.IGNORECASE
)
_REASON = re.compile(r"\breason: ?(.*?)(?: request:.*)?$", re.IGNORECASE)
# In an older set of rolls, each line begins with its faces.
_FACES_START = re.compile(r"\brolls?: ?(?=[`\[])|^(?=`?\[)", re.IGNORECASE)
_FACES = re.compile(r"\[([\d\s,*~!]+)\]")
_TOTAL = re.compile(r"(?:=|result:) ?[`*]{0,3}(-?\d{1,12})(?!\d|\** (?:success|total,))", re.IGNORECASE)
_SET = re.compile(r"\**set \d+\**:", re.IGNORECASE)
_GROUP = re.compile(
    r"(?<![a-z\d])(\d{0,4})d(\d{1,9}|%)"
    r"((?: ?(?:adv|dis|k[hlm]?|d[hl]?|i?e|i?rg?)\d{0,9}(?![\db-ce-jl-z])){0,6})",
    re.IGNORECASE,
)
# Flags for how to show the roll, and the number of sets.
_OPENING = re.compile(r"^(?:(?:s|p|nr|ul) +|\d{1,2} +(?=[\d(d]|[+-]d))*", re.IGNORECASE)
_ADVANTAGE = re.compile(r"^([+-])d(\d+)", re.IGNORECASE)
_EXTRA_DICE = re.compile(r"(adv|dis)(\d{1,3})", re.IGNORECASE)
_NOTE = re.compile(r"\(([^\W\d][^()]{0,80})\)")


def read_maiden(text: str) -> list[Roll]:
    """Every roll in the text. A set of rolls has one request above it, and a line for each."""
    rolls: list[Roll] = []
    roller, request, offset, first = None, "", 0, 0
    for line in text.split("\n"):
        start, offset = offset, offset + len(line) + 1
        if line.startswith(">"):
            continue
        asked, faces = _REQUEST.search(line), _FACES_START.search(line)
        if asked or not (request or _SET.match(line)):
            roller = _roller_in(line) or roller
        if asked:
            request = asked[1].strip("` ").removeprefix("[").removesuffix("]").removeprefix("/roll ")
            first = len(rolls)
        begun = faces or asked or _SET.match(line)
        total = begun and _TOTAL.search(line, begun.end())
        reason = _REASON.search(line, total.end() if total else 0)
        if not total:
            # A set's reason stands below it.
            if reason and len(rolls) > first:
                rolls[first:] = [_labelled(roll, reason[1]) for roll in rolls[first:]]
                first = len(rolls)
            continue
        printed = line[faces.end() : total.start()] if faces else ""
        if roll := _roll(roller, request, printed, int(total[1]), (start, start + len(line))):
            rolls.append(_labelled(roll, reason[1]) if reason else roll)
    return rolls


def _roller_in(line: str) -> str | None:
    named = _ROLLER.match(line)
    return named[1].strip().removeprefix("**").removesuffix("**").removeprefix("@") if named else None


def _roll(roller: str | None, request: str, printed: str, total: int, span: tuple[int, int]) -> Roll | None:
    expression, note = _expression(request)
    parts = _parts(expression, printed, total)
    if not (parts and parts.dice and (request or roller)):
        return None
    dice, terms = tuple(parts.dice), tuple(parts.terms)
    return _labelled(Roll(roller, dice, total, "bot", None, None, terms, "", span, parts.summed), note)


def _labelled(roll: Roll, words: str) -> Roll:
    words = words.strip("`* ")
    label = roll.label if words in roll.label else words if roll.label in words else f"{roll.label}: {words}"
    return replace(roll, label=label, stat=stat_of_labels(label, roll.terms))


# A player asks for the same dice again and again.
@lru_cache(maxsize=256)
def _expression(request: str) -> tuple[str, str]:
    """The dice asked for, and what their roller called them."""
    expression, _, comment = request.partition("!")
    notes = [note[1] for note in _NOTE.finditer(expression) if not _GROUP.search(note[0])]
    expression = _NOTE.sub(lambda note: note[0] if _GROUP.search(note[0]) else "", expression).strip()
    expression = _OPENING.sub("", expression)
    expression = _ADVANTAGE.sub(lambda die: f"2d{die[2]}k{'h' if die[1] == '+' else 'l'}1", expression)
    return _GROUP.sub(_as_kept, expression), ": ".join(filter(None, [*notes, comment.strip()]))


def _as_kept(group: re.Match[str]) -> str:
    """`1d20 adv1` is two dice, of which the higher is kept."""
    count, operators = int(group[1] or 1), group[3].replace(" ", "")
    extra = sum(int(n) * (1 if way.lower() == "adv" else -1) for way, n in _EXTRA_DICE.findall(operators))
    dropped = f"d{'l' if extra > 0 else 'h'}{abs(extra)}" if extra else ""
    return f"{count + abs(extra)}d{group[2]}{dropped}{_EXTRA_DICE.sub('', operators)}"


def _parts(expression: str, printed: str, total: int) -> Sum | None:
    if not printed:
        return without_faces(expression, total)
    if expression:
        return read_sum(_with_faces(expression, printed))
    # The oldest wording has no request, so the sides are not known, nor which dice were kept.
    dice = [die for faces, _ in _face_lists(printed) for die in faces]
    added = total - sum(die.value for die in dice)
    if len(dice) > 1 and added:
        return Sum([Die(0, total)], summed=True)
    return Sum(dice, [Term(added)] if added else [], summed=len(dice) > 1)


def _with_faces(request: str, printed: str) -> str:
    """The request in Avrae's spelling: each group of dice followed by its share of the faces."""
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
            return print_dice(group[1], group[2], dice + [Die(0, die.value, False) for die in dropped])
        return print_dice(group[1], group[2], dice, group[3])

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
