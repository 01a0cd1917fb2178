"""The dice bags of Neverwinter Nights. A bag's roll is a whole line, so a quoted one is not read."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from parser.dice.stats import stat_of_check
from parser.messages import Die, Roll

_N = r"\d{1,9}"
_SIGNED = rf"[+-]? ?{_N}"
_CHECK = r"(?P<stat>[a-z][a-z ]{1,40}?)(?: (?:skill )?check| save| saving throw| roll)"
_NAME = r"(?P<name>\S.{0,99}?)"
_DICE = rf"(?P<count>\d{{0,4}})d(?P<sides>{_N})"

# Each form, behind a word that it must contain: most lines then need no pattern at all.
_FORMS = (
    # DMFI
    (
        "total:",
        rf"(?:{_CHECK}?, )?roll {_DICE}: (?P<faces>{_N}(?: \+ {_N})*)"
        rf"(?: \+ modifier: (?P<modifier>{_SIGNED}))? = total: (?P<total>{_SIGNED})",
    ),
    # The emote wand
    ("roll:", rf"{_CHECK}?, roll: (?P<faces>{_N}) modifier: (?P<modifier>{_SIGNED}) = (?P<total>{_SIGNED})"),
    ("gets a", rf"{_NAME}?? ?rolled an? {_DICE} and gets an?: (?P<total>{_N})"),
    # BioWare
    (
        "total =",
        rf"{_NAME} rolls {_DICE}(?: \((?P<faces>{_N}(?:, ?{_N})*)\))?: total = (?P<total>{_N})",
    ),
    # SIMTools
    ("got a", rf"{_NAME}?? ?rolled an? \[{_DICE}\] and got an?: \[(?P<total>{_N})\]"),
    (
        "= d",
        rf"(?:\[.\] )?{_CHECK}? = d(?P<sides>{_N}): (?P<faces>{_N})"
        rf"(?: \+ [a-z ]{{0,50}}\( ?(?P<modifier>{_SIGNED}) ?\))? = (?P<total>{_SIGNED})(?: \[.\])?",
    ),
    ("(dice)", rf"\(dice\) \({_DICE}\) (?P<total>{_N})"),
)


@cache
def _matcher(form: str) -> Callable[[str], re.Match[str] | None]:
    return re.compile(form.replace(": ", ": +").replace(" = ", " += +"), re.IGNORECASE).match


def _match(line: str) -> re.Match[str] | None:
    lowered = line.lower()
    for word, form in _FORMS:
        if word in lowered and (found := _matcher(form)(line)):
            return found
    return None


def starts_roll(line: str, colon: int) -> bool:
    """Whether the line is a roll with no speaker, so that its first colon does not end a name."""
    found = _match(line)
    name = found and found.groupdict().get("name")
    return found is not None and found.end() > colon and ": " not in (name or "")


# A player's bag has only twenty lines for each stat.
@lru_cache(maxsize=1024)
def read_bag(line: str, speaker: str | None, offset: int = 0) -> Roll | None:
    found = _match(line)
    if not found:
        return None
    parts = found.groupdict()
    total = int(parts["total"].replace(" ", ""))
    sides = int(parts.get("sides") or 20)
    if faces := parts.get("faces"):
        dice = tuple([Die(sides, int(face)) for face in faces.replace(",", "+").split("+")])
    else:
        # Of several dice shown only as their sum, no face is known.
        dice = (Die(sides if int(parts["count"] or 1) == 1 else 0, total),)
    stat, modifier = parts.get("stat"), parts.get("modifier")
    name = parts.get("name")
    return Roll(
        " ".join(name.split()) if name else speaker,
        dice,
        total,
        "bag",
        stat_of_check(stat) if stat else None,
        int(modifier.replace(" ", "")) if modifier else 0 if stat else None,
        span=(offset, offset + found.end()),
    )
