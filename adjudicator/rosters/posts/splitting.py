"""Where on a page each character sheet and each jutsu starts and ends."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace

from adjudicator.documents.nodes import Mistake
from adjudicator.rosters.posts.blocks import SECTIONS, blocks_of
from adjudicator.rosters.posts.headings import RANK_HEADING, Post
from adjudicator.rosters.posts.introductions import restates
from adjudicator.rosters.posts.labels import Line, line_of
from adjudicator.rosters.posts.lexicon import DICE
from adjudicator.rosters.posts.names import ELEMENT_PREFIX, KEPT_BY, OWNER, PETS, TITLE
from adjudicator.rosters.posts.shelves import Shelves, shelf_of
from adjudicator.rosters.posts.signs import CLEAR, COST, RANK, WHOLE, kind_of, repeats, weight_as
from adjudicator.rosters.posts.titles import best_title

_LONGEST_FIELD = 60


def posts_in(lines: list[Line]) -> list[Post]:
    """An entry is found by its facts, and then named from the lines that lead up to them."""
    page = _Page(lines)
    for block, headings in blocks_of(lines):
        if block.lines:
            page.add(block)
        page.shelve(headings)
    _send_lines_home([post for post in page.posts if post.kind == "characters"])
    return page.posts


def nameless_posts(lines: list[Line], taken: set[int]) -> Iterator[Post]:
    """Lines that no post has `taken`, and that still give an entry's main facts."""
    runs: list[Post] = []
    above, is_open = line_of(0, ""), False
    for line in lines:
        if id(line) in taken or line.is_furniture or line.is_rule:
            is_open, above = False, line
        elif is_open and (above.raw or not restates(line.raw, runs[-1].opening)):
            runs[-1].lines.append(above := line)
        elif line.raw:
            heading = line_of(line.number, "No name")
            runs.append(Post(heading.raw, [heading, line], is_stray=above.starts_signature))
            is_open, above = True, line
    for run in runs:
        text = run.opening
        run.kind = kind_of(text)
        is_a_jutsu = COST.search(text) and re.search(rf"{RANK}|\b{DICE}", text)
        if not run.is_stray and run.kind and (is_a_jutsu or weight_as("characters", text) >= CLEAR):
            yield run


def _send_lines_home(sheets: list[Post]) -> None:
    """A list below a team's sheets may give a line to each: "Haru - Tailwind: +2 initiative"."""
    homes = {
        name: sheet
        for sheet in sheets
        if not sheet.owner
        for name in (sheet.name.partition(" ")[0], sheet.name)
    }
    for sheet in sheets:
        kept = sheet.lines[:1]
        for line in sheet.lines[1:]:
            start = re.match(rf"({TITLE})(?::| -| has| gets|(?<='s)) ", line.whole.text)
            home = homes.get(re.sub("'s.*", "", start[1]), sheet) if start else sheet
            (kept if home is sheet else home.lines).append(line)
        sheet.lines = kept


@dataclass
class _Page:
    lines: list[Line]
    posts: list[Post] = field(default_factory=list)
    # The post that a stray block may still belong to.
    current: Post | None = None
    # The sheet that is open, which may hold a pet and jutsu of its own, and its section.
    sheet: Post | None = None
    section: str = ""
    shelves: Shelves = field(default_factory=Shelves)
    in_signature: bool = False
    # The blocks since the last facts, among which the next entry's name may be.
    lead_in: list[Post] = field(default_factory=list)
    # The shelves as they were above each of those, since a name is no heading of the page's.
    shelves_above: dict[int, Shelves] = field(default_factory=dict)

    def add(self, block: Post) -> None:
        first = block.lines[0]
        if RANK_HEADING.fullmatch(first.raw):
            self.shelves.open(shelf_of(first.raw))
            self.current = self.sheet
        elif first.is_furniture or (block.is_stray and self.section != "tale"):
            self.current, self.sheet, self.section = None, None, ""
        if post := self._post_from(block):
            self._start(post)
        else:
            self._append(block)
            self.shelves_above[block.index] = deepcopy(self.shelves)
            self._note_shelf(block)
        if post or (block.kind and self.current):
            self.lead_in = []
        else:
            self.lead_in.append(block)
        self.in_signature = (self.in_signature or first.starts_signature) and bool(block.lines[-1].raw)
        self._note_section(post or block)

    def _post_from(self, block: Post) -> Post | None:
        if not (block.kind or block.naming == "label") or block.is_stray or block.lines[0].starts_signature:
            return None
        is_open = self.current and not any(one.naming == "label" or one.is_tagged for one in self.lead_in)
        if block.naming == "none" and is_open and not self._is_set_apart(block):
            return None
        if not (title := best_title(self.lead_in, block)):
            return None
        lines = self.lines[title.index : block.index + len(block.lines)]
        post = block if title is block else replace(title, lines=lines, kind=block.kind)
        if not self._stands_alone(post):
            return None
        if self.current and title is not block:
            taken = set(map(id, lines))
            self.current.lines = [line for line in self.current.lines if id(line) not in taken]
        return post

    def _is_set_apart(self, block: Post) -> bool:
        """Facts with no heading are the open post's, unless they follow a rule or a biography."""
        return block.lines[0].is_rule or block.lines[0].label == "tale"

    def _note_section(self, block: Post) -> None:
        for line in block.lines if self.current is self.sheet else ():
            if line.label in (*SECTIONS, "items", "stats"):
                self.section = "" if line.value and line.label in ("pet", "knows") else line.label

    def shelve(self, headings: list[Line]) -> None:
        if self.sheet and self.current is self.sheet:
            self.sheet.lines += headings
        elif headings:
            self.current = self.sheet
        for shelf in filter(None, (shelf_of(line.whole.text, loosely=True) for line in headings)):
            self.shelves.open(shelf)

    def _note_shelf(self, block: Post) -> None:
        """From a page's title or its opening words, which belong to no post."""
        if self.current:
            return
        if block.naming == "heading":
            self.shelves.close()
        for index, line in enumerate(block.lines):
            is_free = not (self.posts or line.is_furniture) or (index == 0 and block.naming == "heading")
            is_said = line.label or (index == 0 and RANK_HEADING.fullmatch(line.raw))
            if not is_said and (shelf := shelf_of(line.whole.text, loosely=is_free)):
                self.shelves.open(shelf)

    def _start(self, block: Post) -> None:
        if not any(RANK_HEADING.fullmatch(line.raw) for line in block.lines):
            self.shelves = self.shelves_above.get(block.index, self.shelves)
        block.shelf = self.shelves.take(block.name)
        if self.sheet and self.section == "pet" and _is_pet(block):
            block.kind, block.owner, self.section = "characters", self.sheet.name, ""
        elif block.kind == "characters" and (owner := self._owner_of(block)):
            block.name, block.owner = _pets_name(block), owner
        elif block.kind == "characters":
            self.sheet, self.section, self.shelves = block, "", Shelves()
        elif self.sheet and self.section == "knows":
            self.sheet.written_up.append(block.name)
        self.posts.append(block)
        self.current = block

    def _owner_of(self, block: Post) -> str:
        heading = block.lines[0].raw[: block.rest.start + _LONGEST_FIELD]
        if said := OWNER.search(heading):
            return self._full_name((said[1] or said[2]).removesuffix("'s"))
        kept = KEPT_BY.search(heading)
        if kept and any(one.name == self._full_name(kept[1][:-2]) for one in self.posts):
            return self._full_name(kept[1][:-2])
        return self.sheet.name if self.sheet and re.search(rf"\({PETS}\)", heading) else ""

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
        if block.naming == "announced" and self.current and self.current.lines[-1].raw:
            return False
        if block.kind == "characters":
            return self._is_new_sheet(block)
        if block.kind == "jutsu" and self.sheet:
            return self._is_no_ability(block)
        if block.kind == "jutsu" and self.current and self.current.lines[-1].raw and block.naming != "label":
            # With no blank line above it, it may be one of the open post's own lines.
            return self.current.naming != "label" and _is_next_in_a_list(block, self.current)
        return block.kind is not None and not (self.current and _completes(block, self.current))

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


def _pets_name(block: Post) -> str:
    """As in "Aoi's hawk: Tobi"."""
    after = re.match(rf"{TITLE}(?<='s) (?:[a-z]+ )?{PETS}(?:[:,]| -)? ({TITLE})", block.lines[0].whole.text)
    return after[1] if after else block.name


def _is_pet(block: Post) -> bool:
    """Under a sheet's heading for one."""
    is_small = block.kind == "characters" and weight_as("characters", block.opening) < WHOLE
    return not block.is_tagged and (block.naming == "label" or is_small)


def _is_next_in_a_list(block: Post, current: Post) -> bool:
    own, above = ({sign for sign in (RANK, COST) if re.search(sign, one.opening)} for one in (block, current))
    if block.naming == current.naming == "inline" or all(
        re.search(COST, one.lines[0].raw) for one in (block, current)
    ):
        return bool(own & above)
    return bool(above) and own >= above and (block.naming == current.naming or RANK in own)


def _completes(block: Post, current: Post) -> bool:
    """A heading of the post's own, over the cost and the effect that it still lacks."""
    is_bare = current.kind == "jutsu" and not (
        COST.search(current.opening) or re.search(DICE, current.opening)
    )
    has_rank = re.search(RANK, current.opening) and not re.search(RANK, block.opening)
    return bool(is_bare and has_rank) and block.naming == "heading"


def _continues(block: Post, current: Post) -> bool:
    first = block.lines[0]
    if first.is_rule:
        following = next((line for line in block.lines[1:] if line.raw), None)
        if current.kind == "characters":
            return not (block.kind == "jutsu" and re.search(RANK, block.opening) and COST.search(block.text))
        return bool(following and following.label)
    if current.kind == "characters":
        return not (current.owner and first.label in ("knows", "tale"))
    last_said = next(line for line in reversed(current.lines) if line.raw)
    return last_said is current.lines[-1] or not last_said.value
