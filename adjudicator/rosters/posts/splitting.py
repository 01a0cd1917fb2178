"""Where on a page each character sheet and each jutsu starts and ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from adjudicator.documents.nodes import Mistake
from adjudicator.rosters.posts.headings import RANK_HEADING, Post, started_by
from adjudicator.rosters.posts.introductions import restates
from adjudicator.rosters.posts.labels import Line, line_of
from adjudicator.rosters.posts.lexicon import DICE
from adjudicator.rosters.posts.names import ELEMENT_PREFIX, OWNER
from adjudicator.rosters.posts.rows import unfolded
from adjudicator.rosters.posts.shelves import Shelves, shelf_of
from adjudicator.rosters.posts.signs import CLEAR, COST, RANK, WHOLE, kind_of, repeats, weight_as

_RUN_ON = re.compile(
    r"(?i)(?: |(?<=[|;,]))"
    r"(?=(?:Type|Rank|Element|CP Cost|Chakra Cost|(?<!CP )(?<!Chakra )Cost|Uses|Upkeep|Versus"
    r"|RP Description|(?<!RP )Description|PvP Effect|(?<!PvP )(?<!DF )(?<!RP )Effect|Special Note)[):] )"
    r"|(?<=\| )(?=[A-Z][a-z]+: )"
)
# Under a name, a line with one of these is its subtitle.
_STANDING = re.compile(
    r"(?i)\b(?:genin|chu+nin|jou?nin|anbu|\w*kage|student|clan|village|missing-nin|\w+gakure)\b"
)
_SHORT_FIELDS = ("name", "rank", "type", "cp")
_SECTIONS = ("pet", "knows", "abilities", "actives", "tale")
# A title may stand this many lines of a forum's furniture above its post.
_LONGEST_GAP = 12
_LONGEST_FIELD = 60


def posts_in(raw_lines: list[str]) -> list[Post]:
    page = _Page()
    for block in _blocks(raw_lines):
        headings = _cut_headings(block)
        if block.lines:
            block.kind = "jutsu" if block.kind == "jutsu" else kind_of(block.opening)
            page.add(block)
        page.shelve(headings)
    return page.posts


def _cut_headings(block: Post) -> list[Line]:
    """The lines that end a block and speak of the jutsu below it."""
    start = len(block.lines)
    for index in reversed(range(start)):
        line = block.lines[index]
        if line.raw and ((line.label and line.value) or not shelf_of(line.whole.text)):
            break
        if line.raw and (index == 0 or not block.lines[index - 1].raw):
            start = index
    if 0 < start < len(block.lines) and kind_of(block.opening) == "characters":
        return []
    headings, block.lines = block.lines[start:], block.lines[:start]
    return headings


@dataclass
class _Page:
    posts: list[Post] = field(default_factory=list)
    # The post that a stray block may still belong to.
    current: Post | None = None
    # The sheet that is open, which may hold a pet and jutsu of its own, and its section.
    sheet: Post | None = None
    section: str = ""
    shelves: Shelves = field(default_factory=Shelves)
    in_signature: bool = False

    def add(self, block: Post) -> None:
        first = block.lines[0]
        if RANK_HEADING.fullmatch(first.raw):
            self.shelves.open(shelf_of(first.raw))
            self.current = self.sheet
        elif first.is_furniture or (block.is_stray and self.section != "tale"):
            self.current, self.sheet, self.section = None, None, ""
        if block.naming != "none" and self._stands_alone(block):
            self._start(block)
        else:
            self._append(block)
            self._note_shelf(block)
        self.in_signature = (self.in_signature or first.starts_signature) and bool(block.lines[-1].raw)
        for line in block.lines if self.current is self.sheet else ():
            if line.label in (*_SECTIONS, "items", "stats"):
                self.section = "" if line.value and line.label in ("pet", "knows") else line.label

    def shelve(self, headings: list[Line]) -> None:
        if self.sheet and self.current is self.sheet:
            self.sheet.lines += headings
        elif headings:
            self.current = self.sheet
        for shelf in filter(None, (shelf_of(line.whole.text) for line in headings)):
            self.shelves.open(shelf)

    def _note_shelf(self, block: Post) -> None:
        """From a page's title or its opening words, which belong to no post."""
        if self.current:
            return
        if block.naming == "heading":
            self.shelves.close()
        said = block.lines[RANK_HEADING.fullmatch(block.lines[0].raw) is not None :]
        self.shelve([line for line in said if not (self.posts or line.label)])

    def _start(self, block: Post) -> None:
        block.shelf = self.shelves.take(block.name)
        if self.sheet and self.section == "pet" and _is_pet(block):
            block.kind, block.owner, self.section = "characters", self.sheet.name, ""
        elif block.kind == "characters" and (owner := OWNER.search(block.rest.text[:_LONGEST_FIELD])):
            block.owner = self._full_name((owner[1] or owner[2]).removesuffix("'s"))
        elif block.kind == "characters":
            self.sheet, self.section, self.shelves = block, "", Shelves()
        elif self.sheet and self.section == "knows":
            self.sheet.lines.append(line_of(block.lines[0].number, f"Known jutsu: {block.name}"))
        self.posts.append(block)
        self.current = block

    def _full_name(self, name: str) -> str:
        sheets = [one.name for one in self.posts if one.kind == "characters" and name in one.name.split()]
        return sheets[0] if len(sheets) == 1 else name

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
        is_listed = self.section in ("abilities", "actives")
        # Among abilities, "(A)" marks an Active.
        if re.search(RANK, text.replace("(A)", "") if is_listed else text) or self.section == "knows":
            return True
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
    for line, below in pairwise([*_lines(raw_lines), line_of(0, "")]):
        last = blocks[-1] if blocks else None
        above = last.lines[-1] if last else None
        start = started_by(
            line, after_blank=not above or not above.raw or above.is_furniture or above.is_rule
        )
        if last and _is_subtitle(line, below, last):
            last.lines.append(line)
            continue
        is_prose = above and not (above.raw or start or line.label) and len(line.raw) > _LONGEST_FIELD
        if last and is_prose and restates(line.raw, last.opening):
            blocks.append(Post("", [line], is_stray=True))
            continue
        is_break = (
            line.is_furniture or line.is_rule or line.label in _SECTIONS or RANK_HEADING.fullmatch(line.raw)
        )
        if last and (not (start or is_break) or _is_under_title(line, start, last)):
            last.lines.append(line)
        else:
            blocks.append(start or Post("", [line]))
    return blocks


def _is_subtitle(line: Line, below: Line, title: Post) -> bool:
    """A rank on the line under a name is that jutsu's, unless a list starts below it."""
    if not (
        title.naming != "none" and title.lines[-1].raw and below.raw and RANK_HEADING.fullmatch(line.raw)
    ):
        return False
    return not re.search(RANK, title.opening) and not started_by(below, after_blank=False)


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


def _as_a_name(raw: str, below: list[str]) -> str:
    """On a sheet "Jutsu:" lists those known, but over a rank it names one."""
    field = re.match(r"(?i)jutsu ?[:)] (?=[^,;]+$)", raw)
    has_rank = field and any(line_of(0, one).label == "rank" and re.search(RANK, one) for one in below)
    return f"Name: {raw[field.end() :]}" if field and has_rank else raw


def _lines(raw_lines: list[str]) -> Iterator[Line]:
    """Each field on one line, whether the forum ran several together or put a value below its label."""
    waiting = None
    for number, raw in unfolded(raw_lines):
        raw = _as_a_name(raw, raw_lines[number : number + 3])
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
