"""What the headings of a page say of the jutsu under them: "Taijutsu List", "Fire Release", "D-Rank"."""

import re
from dataclasses import dataclass, field

from adjudicator.rosters.posts.lexicon import DICE, KIND, NUMBER_WORD, kinds_in
from adjudicator.rosters.posts.names import ELEMENT_PREFIX
from adjudicator.rosters.posts.signs import COST, LEVEL
from adjudicator.rosters.posts.words import Facts, Words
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
    rf"|{NUMBER_WORD}|[0-9]+|techniques?|forms?|moves?|entr(?:y|ies)|one|scrolls?)){{0,6}}"
    r" (?:is|are)(?: all)?|(?:^|(?<=\()|(?<=, ))all(?= [\w-]+(?:[,)]|$)))"
    rf"((?: (?:an? )?(?:{KIND}|{_CATEGORY}|{_RANK}))+)(?! (?:or|and|except|but)\b|/)"
)


_EVERY = re.compile(r"(?i)\b(?:all|every\w*|each|these|below|following)\b")
_NOT_EVERY = re.compile(
    r"(?i)\b(?:or|except|but|not|no|some|most|mostly|other|if|must|should|too|against|vs)\b|n't|\?"
)
# "Wind" may be a part of any title, but not "Wind Style".
_PLAINLY_A_KIND = re.compile(
    rf"(?i)\b(?:\w+jutsu|\w+t[oō]n|{KIND}(?= (?:\w*jutsu|techniques|arts))|\w+ (?:release|style)"
    rf"|{_CATEGORY}|{_RANK})\b"
)
_LONGEST_TITLE = 80


def shelf_of(line: str, *, loosely: bool = False) -> Facts:
    """Only what is said one way: "Fire and Wind" gives no jutsu its type.

    A page's title and its opening words are read `loosely`, whatever other words they have.
    """
    last_crumb = re.split(r" (?:»|›|>|::) ", line)[-1]
    is_heading = len(last_crumb) < _LONGEST_TITLE and _HEADING.fullmatch(last_crumb)
    said = last_crumb if is_heading else " ".join(one[1] for one in _SAID_OF_ALL.finditer(line[:300]))
    if loosely and not is_heading:
        said = " ".join([said, *filter(None, map(_said_loosely, Words(last_crumb[:600]).sentences()))])
    if not said or (not is_heading and (COST.search(line) or re.search(rf"\b{DICE}|{LEVEL}", line))):
        return {}
    kinds = kinds_in(said)
    found = {
        "branch": [kind for kind in kinds if kind in BRANCHES],
        "types": [kind for kind in kinds if kind not in BRANCHES],
        "categories": re.findall(_CATEGORY, said.lower()),
        "rank": ["".join(letters).upper() for letters in re.findall(_RANK, said.lower())],
    }
    return {name: values[0] if len(set(values)) == 1 else None for name, values in found.items() if values}


def _said_loosely(sentence: Words) -> str:
    text = sentence.text
    if _NOT_EVERY.search(text):
        return ""
    if _EVERY.search(text):
        return text if _PLAINLY_A_KIND.search(text) else ""
    return " ".join(one[0] for one in _PLAINLY_A_KIND.finditer(text)) if len(text) < _LONGEST_TITLE else ""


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
