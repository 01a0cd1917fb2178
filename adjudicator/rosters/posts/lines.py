"""A page's lines, recut so that each holds one field, and no paragraph holds two entries."""

import re
from collections.abc import Iterator

from adjudicator.rosters.posts.introductions import introduced
from adjudicator.rosters.posts.labels import Line, line_of
from adjudicator.rosters.posts.names import PETS
from adjudicator.rosters.posts.rows import unfolded
from adjudicator.rosters.posts.signs import COST, LEVEL, RANK
from adjudicator.rosters.posts.words import Words

_RUN_ON = re.compile(
    r"(?i)(?: |(?<=[|;,]))"
    r"(?=(?:Type|Rank|Element|CP Cost|Chakra Cost|(?<!CP )(?<!Chakra )Cost|Uses|Upkeep|Versus"
    r"|RP Description|(?<!RP )Description|PvP Effect|(?<!PvP )(?<!DF )(?<!RP )Effect|Special Note)[):] )"
    r"|(?<=\| )(?=[A-Z][a-z]+(?: [A-Za-z]+)?: )"
)
_SHORT_FIELDS = ("name", "rank", "type", "cp")
_PAUSE = re.compile(r"(?i)(?<=[.!?;])(?<!\blvl\.)(?<!\blv\.)(?<!\bvs\.) |,? (?=(?:while|whereas|and) (?-i:(?:\w+ ){0,3}[A-Z][a-z]))")
_LONGEST_PARAGRAPH = 3000


def lines_of(raw_lines: list[str]) -> Iterator[Line]:
    """A forum may run several fields together, or put a value below its label."""
    waiting = None
    for number, raw in unfolded(raw_lines):
        for part in _parts(line_of(number, _as_a_name(raw, raw_lines[number : number + 4]))):
            line = line_of(number, part)
            if waiting and line.raw:
                if not (line.label and re.search(r"[:)]", line.raw)) and not line.is_bullet:
                    line = line_of(waiting.number, f"{waiting.raw.rstrip(':)')}: {line.raw}")
                waiting = None
            if line.label in _SHORT_FIELDS and not line.value:
                waiting = line
            else:
                yield line


def _as_a_name(raw: str, below: list[str]) -> str:
    """On a sheet "Jutsu:" lists those known, but over a rank it names one."""
    field = re.match(r"(?i)\W{0,3}(?:jutsu|move|skill|art) ?[:)] (?=[^,;]+$)", raw)
    has_rank = field and any(line_of(0, one).label == "rank" and re.search(RANK, one) for one in below)
    return f"Name: {raw[field.end() :]}" if field and has_rank else raw


def _parts(line: Line) -> list[str]:
    parts = _RUN_ON.split(line.raw) if line.label in _SHORT_FIELDS else [line.raw]
    if len(parts) > 1:
        return [part.strip(" |;,") for part in parts if any(map(str.isalnum, part))]
    return parts if line.label or len(line.raw) > _LONGEST_PARAGRAPH else list(_by_entry(line.raw))


def _by_entry(paragraph: str) -> Iterator[str]:
    """An entry has one level, or one rank and cost. Where they come again with a name, another starts."""
    if max(len(re.findall(sign, paragraph)) for sign in (LEVEL, RANK, COST)) < 2:
        yield paragraph
        return
    start = 0
    pauses = list(_PAUSE.finditer(paragraph))
    for pause, following in zip(pauses, [*pauses[1:], None], strict=False):
        before, after = paragraph[start : pause.start()], paragraph[pause.end() :]
        reach = following.start() - pause.end() if following else len(after)
        if _starts_another(before, after, reach):
            yield from (before, "")
            start = pause.end()
    yield paragraph[start:]


def _starts_another(before: str, after: str, reach: int) -> bool:
    """The new name must stand within `reach`, which is the next sentence."""
    found = introduced(Words(after))
    if not found or found[1].start >= reach or found[1].text in before:
        return False
    if found[0] == "characters":
        is_pet = re.search(rf"\b{PETS}\b", after[:reach])
        return not is_pet and all(re.search(LEVEL, text) for text in (before, after))
    return all(COST.search(text) for text in (before, after)) and bool(re.search(RANK, after) or not re.search(RANK, before))
