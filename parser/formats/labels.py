"""What stands before a colon and is nobody: the fields of a card, and a title repeated over each post."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from parser.formats.clock import Stamp

# Of jutsu cards, character sheets and forum profiles.
_FIELD = re.compile(
    r"(?:[\w'/]+ ){0,2}(?:name|rank|type|class(?:ification)?|element|nature|range|description|cost|effects?"
    r"|duration|cooldown|requirements?|prerequisites?|seals|signs|drawbacks?|weakness(?:es)?|notes?|points"
    r"|speed|power|level|clan|village|age|gender|posts|joined|location|category|tier"
    r"|info|affinity|limitations?|usage)(?:\(s\))?",
    re.IGNORECASE,
)
_STAT = re.compile(r"stamina|energy|mana|strength|dexterity|agility|speed|initiative", re.IGNORECASE)
_TITLE = re.compile(
    r"re|subject|title|topic|thread|match|spar|fight|duel|battle|mission|posted", re.IGNORECASE
)
# An emote, speech, an aside, a mention or a command.
_SPOKEN = re.compile(r"\*[^*]|[\"“@!/]|\(\(|.*\broll", re.IGNORECASE)
_FIELDS_IN_A_CARD = 2


class Line(Struct, gc=False):
    number: int
    raw: str
    stamp: Stamp | None
    name: str | None
    text: str
    angled: bool = False


def labels_among(lines: Sequence[Line]) -> set[str]:
    """The names that are never used as a speaker's. One use as a speaker's is enough to keep a name."""
    uses = Counter(line.name for line in lines if line.name)
    in_cards: Counter[str] = Counter()
    closing: Counter[tuple[str | None, str | None]] = Counter()
    for first, last in _cards(lines):
        in_cards.update(line.name for line in lines[first : last + 1] if line.name and _may_be_field(line))
        if last + 1 < len(lines) and _may_be_field(lines[last + 1]):
            closing[lines[last].name, lines[last + 1].name] += 1
    labels = {name for name, count in in_cards.items() if count == uses[name] or _is_field(name)}
    labels.update(name for name in uses if _STAT.fullmatch(name))
    # What follows a card may be the next speaker, unless it follows the same field every time.
    labels.update(name for (_, name), count in closing.items() if name and count == uses[name] > 1)
    return labels | _titles(lines, uses) | _unknown_fields(lines, uses)


@lru_cache(maxsize=4096)
def _is_field(name: str) -> bool:
    return _FIELD.fullmatch(name) is not None


def _may_be_field(line: Line) -> bool:
    return not (line.stamp or line.angled or _SPOKEN.match(line.text))


def _cards(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """The first and last known field of each card. Others may stand between them, but none twice."""
    known: list[int] = []
    seen: set[str] = set()
    for at, line in enumerate(lines):
        name = line.name
        if (
            known
            and name
            and (name in seen or at - known[-1] > 4 or not (_is_field(name) or _may_be_field(line)))
        ):
            if len(known) >= _FIELDS_IN_A_CARD:
                yield known[0], known[-1]
            known, seen = [], set()
        if name and _is_field(name) and not (line.stamp or line.angled):
            known.append(at)
        if known and name:
            seen.add(name)
    if len(known) >= _FIELDS_IN_A_CARD:
        yield known[0], known[-1]


def _unknown_fields(lines: Sequence[Line], uses: Counter[str]) -> set[str]:
    """Where players emote, names that never do and always stand in one row, with a number, are a card's."""
    speakers = {line.name for line in lines if line.name and not _may_be_field(line)}
    if len(speakers) < 2 or len(speakers) == len(uses):
        return set()
    rows: Counter[tuple[str, ...]] = Counter()
    numbered: set[str | None] = set()
    for silent, run in groupby(lines, lambda line: bool(line.name) and line.name not in speakers):
        if silent and len(row := list(run)) > _FIELDS_IN_A_CARD:
            rows[tuple(line.name or "" for line in row)] += 1
            numbered.update(line.name for line in row if line.text.isdecimal())
    cards = [row for row, count in rows.items() if all(uses[name] == count for name in row)]
    return {name for row in cards if not numbered.isdisjoint(row) for name in row}


def _titles(lines: Sequence[Line], uses: Counter[str]) -> set[str]:
    """A title has the same words each time. So may a player, but not in a text that is mostly prose."""
    mostly_prose = uses.total() * 3 < len(lines)
    suspects = {
        name for name, count in uses.items() if _TITLE.fullmatch(name) or (mostly_prose and count > 1)
    }
    words: dict[str, set[str]] = {name: set() for name in suspects}
    for line in lines if suspects else ():
        if line.name in words:
            words[line.name].add(line.text if _may_be_field(line) else "")
    return {name for name, said in words.items() if len(said) == 1 and "" not in said}
