"""What the headings of a page say of the jutsu under them: "Taijutsu List", "Fire Release", "D-Rank"."""

import re
from dataclasses import dataclass, field

from adjudicator.rosters.posts.lexicon import KIND, kinds_in
from adjudicator.rosters.posts.names import ELEMENT_PREFIX
from adjudicator.rosters.posts.signs import kind_of
from adjudicator.rosters.posts.words import Facts
from adjudicator.rosters.vocabulary import BRANCHES

_RANK = r"\b(?:([a-es])[ -]?ranks?|rank ([a-es]))\b"
_CATEGORY = r"\b(?:offensive|defensive|supplement(?:al|ary))\b"
_HEADING = re.compile(
    rf"(?i)(?:\W*(?:{KIND}|{_RANK}|{_CATEGORY}"
    rf"|(?:jutsus?|techniques?|list|library|scrolls?|index|archive|catalog\w*"
    r"|compendium|thread|section|arts|master|approved|official|custom|elemental|basic|advanced|the|of"
    r"|and)\b)){1,8}\W*"
)
_SAID_OF_ALL = re.compile(
    r"(?i)\b(?:(?:all|every\w*|these)\b"
    r"(?: (?:of|the|these|them|following|below|here|in|on|this|thread|list|listed|page|post|jutsus?"
    r"|techniques?)){0,6}"
    r" (?:is|are)(?: all)?|(?:^|(?<=\()|(?<=, ))all(?= \w+(?:[,)]|$)))"
    rf"((?: (?:an? )?(?:{KIND}|{_CATEGORY}|{_RANK}))+)(?! (?:or|and|except|but)\b|/)"
)


def shelf_of(line: str) -> Facts:
    """Only what is said one way: "Fire and Wind" gives no jutsu its type."""
    last_crumb = re.split(r" (?:»|>|::) ", line)[-1]
    # "Genjutsu of the Eastern School"
    last_crumb = re.sub(r"(?<=jutsu) of the [A-Z][A-Za-z ]*$", "", last_crumb[:200])
    is_heading = len(last_crumb) < 80 and _HEADING.fullmatch(last_crumb)
    said = last_crumb if is_heading else " ".join(one[1] for one in _SAID_OF_ALL.finditer(line[:300]))
    if not said or (not is_heading and kind_of(line)):
        return {}
    kinds = kinds_in(said)
    found = {
        "branch": [kind for kind in kinds if kind in BRANCHES],
        "types": [kind for kind in kinds if kind not in BRANCHES],
        "categories": re.findall(_CATEGORY, said.lower()),
        "rank": ["".join(letters).upper() for letters in re.findall(_RANK, said.lower())],
    }
    return {name: values[0] if len(values) == 1 else None for name, values in found.items() if values}


@dataclass
class Shelves:
    # From the outermost heading to the innermost.
    headings: list[Facts] = field(default_factory=list)
    is_filled: bool = False

    def open(self, heading: Facts) -> None:
        """A heading ends the last one of its sort and all under that."""
        same = (depth for depth, one in enumerate(self.headings) if one.keys() & heading.keys())
        depth = next(same, None)
        if depth is None and self.is_filled and heading.keys() != {"rank"}:
            # Of a new sort, it may stand beside those above it as well as under them.
            depth = 0
        self.headings[len(self.headings) if depth is None else depth :] = [heading]
        self.is_filled = False

    def close(self) -> None:
        """At a heading that says something else. A rank is taken to run on."""
        if self.is_filled:
            self.headings = [one for one in self.headings if one.keys() == {"rank"}]

    def take(self, jutsu: str) -> Facts:
        """A name that starts with another element shows that the element's heading has run out."""
        if prefix := ELEMENT_PREFIX.match(jutsu):
            for heading in self.headings:
                if heading.get("types") not in (None, *kinds_in(prefix[0])):
                    heading["types"] = None
        self.is_filled = True
        return {name: value for heading in self.headings for name, value in heading.items() if value}
