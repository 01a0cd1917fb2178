"""A page's lines, recut so that each holds one field, and no paragraph holds two entries."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from adjudicator.rosters.posts.introductions import introduced, is_uncommon
from adjudicator.rosters.posts.labels import Line, line_of
from adjudicator.rosters.posts.lexicon import KIND
from adjudicator.rosters.posts.names import ELEMENT_PREFIX, PETS
from adjudicator.rosters.posts.rows import is_field_name, unfolded
from adjudicator.rosters.posts.signs import COST, LEVEL, RANK
from adjudicator.rosters.posts.words import Words
from adjudicator.rosters.posts.wrapping import unwrapped

_RUN_ON = re.compile(
    r"(?i)(?: |(?<=[|;,]))"
    r"(?=(?:(?:(?<=[.,;/|] )|(?<=: \w ))(?:Damage|Duration|CP|Chakra|Category|Range)|Type|Rank|Element"
    r"|CP Cost|Chakra Cost|(?<!CP )(?<!Chakra )Cost|Uses|Upkeep|Versus"
    r"|RP Description|(?<!RP )Description|PvP Effect|(?<!PvP )(?<!DF )(?<!RP )Effect|Special Note)[):] )"
    r"|(?<=\| )(?=[A-Z][a-z]+(?: [A-Za-z]+)?: |\w+jutsu|offensive|defensive|supplement)"
)
_SHORT_FIELDS = ("name", "rank", "type", "cp")
_PAUSE = re.compile(
    r"(?i)(?<=[.!?;])(?<!\blvl\.)(?<!\blv\.)(?<!\bvs\.) |,? (?=(?:while|whereas|and) (?-i:"
    r"(?:\w+ ){0,3}[A-Z][a-z]))"
)
_LEADING_NAME = re.compile(r"([a-z']+(?: [a-z']+){0,3})(?: [(\[|]| - |: |[ ~*=]*$)")
_LONGEST_PARAGRAPH = 3000


def lines_of(raw_lines: list[str]) -> list[Line]:
    lines = list(_recut(raw_lines))
    openings = Counter(map(_opening, lines))
    return [
        replace(line, is_recurring=True) if line.raw and openings[_opening(line)] > 1 else line
        for line in lines
    ]


def _opening(line: Line) -> str:
    """A template's own labels come again in each post, while names do not."""
    text = line.whole.text
    return text if ELEMENT_PREFIX.match(text) else re.split(r"(?<=[:|]) ", text, maxsplit=1)[0]


def _recut(raw_lines: list[str]) -> Iterator[Line]:
    """A forum may run several fields together, or put a value below its label."""
    waiting = None
    numbered = list(unwrapped(list(unfolded(raw_lines))))
    for index, (number, raw) in enumerate(numbered, 1):
        below = [text for _, text in numbered[index : index + 4]]
        for part in _parts(line_of(number, _as_a_name(_capitalised(raw), below))):
            line = line_of(number, part)
            if waiting and line.raw:
                if not (line.label and re.search(r"[:)]", line.raw)) and not line.is_bullet:
                    line = line_of(waiting.number, f"{waiting.raw.rstrip(':)')}: {line.raw}")
                waiting = None
            if _awaits_its_value(line, below[0] if below else ""):
                waiting = line
            else:
                yield line


def _awaits_its_value(line: Line, below: str) -> bool:
    if line.label in (*_SHORT_FIELDS, "aliases", "owner"):
        return not line.value and (line.label in _SHORT_FIELDS or bool(below))
    is_a_label = re.fullmatch(r"[A-Za-z ]{2,24}[:)]", line.whole.text) and not line.label
    return bool(is_a_label and re.fullmatch(r"[+-]?[0-9][0-9d/ ()\[\]+-]*", below))


def _capitalised(raw: str) -> str:
    """Some players never touch the shift key, and a name is known by its capitals."""
    line = line_of(0, raw) if raw.islower() else None
    found = line and not line.label and _LEADING_NAME.match(line.whole.text)
    if not (line and found and is_uncommon(found[1])):
        return raw
    name = re.sub(r"(?<![\w'])(?!(?:of|the|no) )[a-z]", lambda letter: letter[0].upper(), found[1])
    return raw[: line.whole.start] + name + line.whole.text[found.end(1) :]


def _as_a_name(raw: str, below: list[str]) -> str:
    """On a sheet "Jutsu:" lists those known, but over a rank it names one."""
    field = re.match(r"(?i)\W{0,3}(?:jutsu|move|skill|art|title) ?[:)] (?=[^,;]+$)", raw)
    ranked = (line_of(0, one) for one in below if field and re.search(RANK, one))
    has_rank = any(one.label in _SHORT_FIELDS or re.match(rf"(?i){KIND}[,.]", one.raw) for one in ranked)
    return f"Name: {raw[field.end() :]}" if field and has_rank else raw


def _parts(line: Line) -> list[str]:
    if paired := _paired(line.whole.text):
        return paired
    parts = _RUN_ON.split(line.raw) if line.label in _SHORT_FIELDS else [line.raw]
    if len(parts) > 1:
        return [part.strip(" |;,/") for part in parts if any(map(str.isalnum, part))]
    return parts if line.label or len(line.raw) > _LONGEST_PARAGRAPH else list(_by_entry(line.raw))


def _paired(text: str) -> list[str]:
    """As in "Rank/Level: Chunin, 16"."""
    titles, _, values = text.partition(": ")
    names = re.split(" ?[/&] ?", titles)
    if len(names) < 2 or values.lower() == "n/a" or not all(map(is_field_name, names)):
        return []
    each = next((cut for gap in ("/", ",") if len(cut := values.split(gap)) == len(names)), [])
    return [f"{name}: {value.strip()}" for name, value in zip(names, each, strict=False)]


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
        elif start and _goes_back(after, paragraph[: pause.start()]):
            yield before
            start = pause.end()
    yield paragraph[start:]


def _goes_back(sentence: str, before: str) -> bool:
    """To someone who was introduced before, by their first name."""
    name = re.match(r"([A-Z][a-z]+)(?:'s| has| gets) ", sentence)
    return bool(name and re.search(rf"\b{name[1]} [A-Z]", before))


def _starts_another(before: str, after: str, reach: int) -> bool:
    """The new name must stand within `reach`, which is the next sentence."""
    found = introduced(Words(after))
    if not found or found[1].start >= reach or found[1].text in before:
        return False
    if found[0] == "characters":
        is_pet = re.search(rf"\b{PETS}\b", after[:reach])
        return not is_pet and all(re.search(LEVEL, text) for text in (before, after))
    return all(COST.search(text) for text in (before, after)) and bool(
        re.search(RANK, after) or not re.search(RANK, before)
    )
