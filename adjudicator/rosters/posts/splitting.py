"""Where on a page each character sheet and each jutsu starts and ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from adjudicator.documents.nodes import Mistake
from adjudicator.rosters.posts.headings import ELEMENT_PREFIX, RANK_HEADING, Post, started_by
from adjudicator.rosters.posts.labels import Line, line_of
from adjudicator.rosters.posts.lexicon import DICE
from adjudicator.rosters.posts.signs import CLEAR, COST, RANK, WHOLE, kind_of, repeats, weight_as

_RUN_ON = re.compile(
    r"(?i)(?: |(?<=[|;,]))"
    r"(?=(?:Type|Rank|Element|CP Cost|Chakra Cost|(?<!CP )(?<!Chakra )Cost|Uses|Upkeep|Versus"
    r"|RP Description|(?<!RP )Description|PvP Effect|(?<!PvP )(?<!DF )(?<!RP )Effect|Special Note)[):] )"
)
# Under a name, a line with one of these is its subtitle.
_STANDING = re.compile(
    r"(?i)\b(?:genin|chu+nin|jou?nin|anbu|\w*kage|student|clan|village|missing-nin|\w+gakure)\b"
)
_SHORT_FIELDS = ("name", "rank", "type", "cp")
_SECTIONS = ("pet", "knows", "abilities", "actives", "tale")
# A title may stand this many lines of a forum's furniture above its post.
_LONGEST_GAP = 12


def posts_in(raw_lines: list[str]) -> list[Post]:
    page = _Page()
    for block in _blocks(raw_lines):
        block.kind = kind_of(block.opening)
        page.add(block)
    return page.posts


@dataclass
class _Page:
    posts: list[Post] = field(default_factory=list)
    # The post that a stray block may still belong to.
    current: Post | None = None
    # The sheet that is open, which may hold a pet and jutsu of its own, and its section.
    sheet: Post | None = None
    section: str = ""
    rank: str = ""
    in_signature: bool = False

    def add(self, block: Post) -> None:
        first = block.lines[0]
        if heading := RANK_HEADING.fullmatch(first.raw):
            self.rank, self.current = (heading[1] or heading[2]).upper(), self.sheet
        elif first.is_furniture:
            self.current, self.sheet, self.section = None, None, ""
        if block.naming != "none" and self._stands_alone(block):
            self._start(block)
        else:
            self._append(block)
        self.in_signature = (self.in_signature or first.starts_signature) and bool(block.lines[-1].raw)
        for line in block.lines if self.current is self.sheet else ():
            if line.label in (*_SECTIONS, "items", "stats"):
                self.section = "" if line.value and line.label in ("pet", "knows") else line.label

    def _start(self, block: Post) -> None:
        block.rank = self.rank
        if self.sheet and self.section == "pet" and _is_pet(block):
            block.kind, block.owner, self.section = "characters", self.sheet.name, ""
        elif block.kind == "characters":
            self.sheet, self.section, self.rank = block, "", ""
        elif self.sheet and self.section == "knows":
            self.sheet.lines.append(line_of(block.lines[0].number, f"Known jutsu: {block.name}"))
        self.posts.append(block)
        self.current = block

    def _append(self, block: Post) -> None:
        if not (self.current and _continues(block, self.current)):
            self.current = self.sheet if block.lines[0].label else None
        if self.current:
            self.current.lines += block.lines
            return
        for line in block.lines:
            if line.value and re.match(r"(?i)(?:cp cost|pvp effect)\)", line.whole.text):
                raise Mistake(line.number, 'this jutsu has no "Name)" line above it.')

    def _stands_alone(self, block: Post) -> bool:
        if self.sheet and self.section == "pet" and _is_pet(block):
            return True
        if block.kind == "characters":
            return self._is_new_sheet(block)
        if block.kind == "jutsu" and self.sheet:
            return self._is_no_ability(block)
        if block.kind == "jutsu" and self.current and self.current.lines[-1].raw and block.naming != "label":
            # With no blank line above it, it may be one of the open post's own lines.
            are_listed = all(
                re.search(f"{COST.pattern}|(?-i:{RANK})", one.opening) for one in (block, self.current)
            )
            return are_listed and self.current.naming != "label"
        return block.kind is not None

    def _is_new_sheet(self, block: Post) -> bool:
        if block.naming == "label" or block.is_tagged:
            return True
        weight = weight_as("characters", block.opening)
        if self.in_signature:
            # A signature may sum up a character in a line, but holds no whole sheet.
            return weight >= WHOLE
        if not self.sheet:
            return True
        is_same_name = set(block.name.split()) <= set(self.sheet.name.split())
        is_apart = weight >= CLEAR or not (self.sheet.lines[-1].raw or self.section)
        return is_apart and not is_same_name and repeats(block.opening, self.sheet.opening)

    def _is_no_ability(self, block: Post) -> bool:
        """On a sheet, a heading with a cost under it may be an Active."""
        text = block.opening
        if not (re.search(DICE, text) or COST.search(text)):
            return False
        if re.search(RANK, text) or self.section == "knows":
            return True
        is_listed = self.section in ("abilities", "actives")
        return not is_listed and bool(ELEMENT_PREFIX.match(block.name) or weight_as("jutsu", text) >= CLEAR)


def _is_pet(block: Post) -> bool:
    """Under a sheet's heading for one."""
    is_small = block.kind == "characters" and weight_as("characters", block.opening) < WHOLE
    return not block.is_tagged and (block.naming == "label" or is_small)


def _continues(block: Post, current: Post) -> bool:
    first = block.lines[0]
    if first.is_rule:
        following = next((line for line in block.lines[1:] if line.raw), None)
        return current.kind == "characters" or bool(following and following.label)
    if current.kind == "characters":
        return not (current.owner and first.label in ("knows", "tale"))
    last_said = next(line for line in reversed(current.lines) if line.raw)
    return last_said is current.lines[-1] or not last_said.value


def _blocks(raw_lines: list[str]) -> list[Post]:
    """Cut wherever a post could start or end."""
    blocks: list[Post] = []
    for line in _lines(raw_lines):
        last = blocks[-1] if blocks else None
        start = started_by(line, after_blank=not last or not last.lines[-1].raw)
        is_break = (
            line.is_furniture or line.is_rule or line.label in _SECTIONS or RANK_HEADING.fullmatch(line.raw)
        )
        if last and (not (start or is_break) or _is_under_title(line, start, last)):
            last.lines.append(line)
        else:
            blocks.append(start or Post("", [line]))
    return blocks


def _is_under_title(line: Line, start: Post | None, title: Post) -> bool:
    """A name that has no facts yet waits for them, past furniture, a subtitle or a sheet's biography."""
    if title.naming not in ("label", "heading") or len(title.lines) > _LONGEST_GAP or kind_of(title.opening):
        return False
    if start is None and line.is_profile and not title.is_tagged:
        # The title was a poster's name.
        return False
    if start is None:
        return line.is_furniture or line.is_rule or (title.naming == "label" and bool(line.label))
    if start.naming == "label" or start.is_tagged:
        return False
    if start.naming == "heading" and title.lines[-1].raw and _STANDING.search(start.name):
        return True
    if start.kind == "characters" and title.naming == "heading":
        return bool(set(start.name.split()) & set(title.name.split()))
    return title.naming == "label" or title.is_tagged


def _lines(raw_lines: list[str]) -> Iterator[Line]:
    """Each field on one line, whether the forum ran several together or put a value below its label."""
    waiting = None
    for number, raw in enumerate(raw_lines, 1):
        parts = _RUN_ON.split(raw) if line_of(number, raw).label in _SHORT_FIELDS else [raw]
        if len(parts) > 1:
            parts = [part.strip(" |;,") for part in parts if any(map(str.isalnum, part))]
        for part in parts:
            line = line_of(number, part)
            if waiting and line.raw:
                if not (line.label and re.search(r"[:)]", line.raw)) and not line.is_bullet:
                    line = line_of(waiting.number, f"{waiting.raw.rstrip(':)')}: {line.raw}")
                waiting = None
            if line.label in _SHORT_FIELDS and not line.value:
                waiting = line
            else:
                yield line
