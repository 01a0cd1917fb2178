"""What a DM's reply or a later edit changes in a post: "Approved, but make it 6 CP"."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import msgspec

from adjudicator.rosters.fields import CHARACTER, JUTSU
from adjudicator.rosters.model import Character, Jutsu
from adjudicator.rosters.posts.effects import read_effect
from adjudicator.rosters.posts.figures import Figures, title_of
from adjudicator.rosters.posts.labels import Line
from adjudicator.rosters.posts.lexicon import AMOUNT, CP, DICE, HP, STAT
from adjudicator.rosters.posts.words import Facts, Ledger, Mark, Reading, Words

_STAFF = re.compile(r"(?i)\b(?:[dg]m|admin\w*|mod|moderator|staff)\b")
_RULING = re.compile(r"(?i)\b(?:approv\w+|accepted|edit|update[ds]?|errat\w+|nerf\w*|amend\w+|correction)\b")
# A page often does not show who its DMs are, but they speak like this.
_AN_ORDER = re.compile(
    r"(?i)(?:^|[.:,] )(?:please )?(?:make|drop|raise|lower|change|reduce|increase|bump|cut|set) "
    r"|\b(?:yes|ok|okay|fine|good|allowed),? (?:but|at|with|if you)\b|\b(?:goes (?:up|down)|needs) to\b"
    r"|\bI'm (?:rais|lower|dropp|cutt)ing"
)
_CHANGES = re.compile(
    r"(?i)\b(?:mak(?:e|ing)|drop\w*|rais\w+|lower\w*|chang\w+|reduc\w+|increas\w+|bump\w*|cut\w*|set"
    r"|knock\w*|bring\w*"
    r"|nerf\w*|buff\w*|go(?:es|ing)|now|should be|will (?:be|cost)|needs? to|has to|must be|instead|not"
    r"|but|at|with|edit|update|correction|rather)\b"
)
_A_WISH = re.compile(
    r"(?i)\?|\b(?:could|would|maybe|might|wish|imo|think|seems|if(?! you)|next|when|at level)\b|'d\b"
)
_VALUE = rf"(?:dc |level )?[+-]?(?:{AMOUNT}|\b(?-i:[A-ES])\b)(?:[ -](?:{CP}|{HP}|rounds?|turns?|rank))?"
# What it was before, and prices that are not in chakra.
_OTHER_VALUE = re.compile(
    rf"(?i)\(?\b(?:instead of|rather than|(?:up |down )?from|not|was) (?:the )?{_VALUE}\)?|[0-9,]+ "
    r"(?:ryo|xp|days?|weeks?)"
)
# A figure named ahead of its new value: "drop the DC to 14".
_SET = re.compile(
    rf"(?i)\b(?P<what>costs?|price|{CP}|{HP}|level|dc|damage|dmg|heal\w*|duration|rank|bonus|upkeep|{STAT})"
    rf"(?: [a-z']+){{0,5}}? +(?P<value>[+-]?(?:{AMOUNT}|(?-i:[A-ES])\b))(?! ?(?:{CP}|{HP}|rounds?|turns?"
    r"|[0-9d]))"
)
_PATHS = {
    "cost": "cp",
    "pric": "cp",
    "chak": "cp",
    "dc": "stun.dc",
    "dama": "damage",
    "dmg": "damage",
    "dura": "rounds",
    "upke": "upkeep",
}
_ANOTHER = re.compile(
    r"(?:\w+: )?[A-Z][a-z]+(?: [A-Z][a-z]+)+(?::| (?:is|now|goes|costs|should|will|needs)\b)"
)
_FURTHEST = 100
_LONGEST_REPLY = 600


def amended(readings: dict[int, list[Reading]], replies: list[Line]) -> list[Reading]:
    """`readings` are by the line that their post starts on, and `replies` the lines that are in no post."""
    entries = [(number, one) for number, ones in readings.items() for one in ones]
    numbers = [number for number, _ in entries]
    for line, named_only in _rulings(replies, sorted(readings)):
        end = bisect_left(numbers, line.number)
        above = range(max(end - _FURTHEST, 0), end)
        subject = None if named_only or not above else above[-1]
        for sentence in re.split(r"(?<=[.!?;]) ", line.whole.text):
            named = [index for index in above if _names(sentence, entries[index][1].entry)]
            if named or _ANOTHER.match(sentence):
                subject = named[0] if len(named) == 1 else None
            if subject is not None and _CHANGES.search(sentence) and not _A_WISH.search(sentence):
                entries[subject] = (entries[subject][0], _changed(entries[subject][1], sentence))
    return [one for _, one in entries]


def _rulings(replies: list[Line], starts: list[int]) -> Iterator[tuple[Line, bool]]:
    """Each line of the staff's, and whether it must name its entry, since several were posted together."""
    by_staff, since, crowded, last = False, 0, False, 0
    for line in replies:
        if line.is_furniture and not _RULING.search(line.raw):
            # A poster's name, title and counts follow one another.
            by_staff = bool(_STAFF.search(line.raw)) or (by_staff and line.number == last + 1)
            last = line.number
        if posted := bisect_left(starts, line.number) - bisect_left(starts, since):
            since, crowded = line.number, posted > 1
        is_ruling = by_staff or line.is_edit or _RULING.search(line.raw) or _AN_ORDER.search(line.raw)
        if is_ruling and line.raw and not line.is_profile and len(line.raw) < _LONGEST_REPLY:
            yield line, crowded


def _names(sentence: str, entry: Character | Jutsu) -> bool:
    short = entry.name.partition(" ")[0] if isinstance(entry, Character) else entry.name.rpartition(": ")[2]
    return short.lower() in sentence.lower() and bool(re.search(rf"(?i)\b{re.escape(short)}\b", sentence))


def _changed(reading: Reading, sentence: str) -> Reading:
    entry = reading.entry
    said = _OTHER_VALUE.sub("", re.sub(f"(?i){re.escape(entry.name.rpartition(': ')[2])}", "it", sentence))
    old = _flat(msgspec.to_builtins(entry))
    new = _of_a_jutsu(said, old) if isinstance(entry, Jutsu) else _of_a_sheet(said)
    new = {path: value for path, value in new.items() if str(old.get(path)) != str(value)}
    ledger = Ledger(JUTSU if isinstance(entry, Jutsu) else CHARACTER, old | new)
    if not new or not ledger.accepts(ledger.facts):
        return reading
    start = len(reading.post) + 2
    changes = ", ".join(f"{title_of(path)} to {value}" for path, value in new.items())
    return Reading(
        type(entry)(**ledger.values()),
        f"{reading.post}\n\n{sentence}",
        (*reading.marks, Mark(start, start + len(sentence), True)),
        (*reading.doubts, f"A later reply or edit was taken to change {changes}."),
    )


def _flat(facts: dict[str, Any]) -> Facts:
    flat: Facts = {}
    for name, value in facts.items():
        parts = value.items() if isinstance(value, dict) and value else [("", value)]
        flat |= {f"{name}.{part}".rstrip("."): one for part, one in parts}
    return flat


def _of_a_sheet(said: str) -> Facts:
    figures = Figures(Ledger(CHARACTER))
    figures.read(Words(_SET.sub(r"\g<what> \g<value>", said)))
    return figures.ledger.facts


def _of_a_jutsu(said: str, old: Facts) -> Facts:
    """An amount that names no field replaces the only one of its sort."""
    ledger = Ledger(JUTSU)
    for clause in re.split(r",| and | but |: | - ", said):
        read_effect(
            [Words(re.sub(r"(?i)\b(?:lower|reduc|increas|rais|add)\w*", "", clause))], ledger, prose=True
        )
    new = {
        path: value
        for path, value in ledger.facts.items()
        if path in ("cp", "rank", "uses", "upkeep") or (path in old and not isinstance(value, list))
    }
    for found in _SET.finditer(said):
        what = found["what"].lower()
        new.setdefault(_PATHS.get(what[:4], what[:4]), found["value"].replace(" ", ""))
    bare = {
        rf"(?={DICE})({AMOUNT})": ("damage", "heal"),
        r"([0-9]+) (?:round|turn)": ("stun.rounds", "dot.rounds", "penalty.rounds", "rounds"),
        r"(?<![0-9] )(?<![0-9])\+([0-9]+)": ("bonus.attack", "bonus.defense", "bonus.damage"),
    }
    for pattern, paths in bare.items():
        had, amount = [path for path in paths if path in old], re.search(pattern, said)
        if amount and len(had) == 1 and not new.keys() & set(had):
            new[had[0]] = amount[1].replace(" ", "")
    return {
        path: value for path, value in new.items() if path in old or path in ("cp", "rank", "uses", "upkeep")
    }
