"""The lines that may start a post, and the name that each gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from adjudicator.rosters.posts.labels import Line, labelled
from adjudicator.rosters.posts.lexicon import CP, HP, KIND, STAT
from adjudicator.rosters.posts.signs import RANK, Kind
from adjudicator.rosters.posts.words import Words

# By a `Name:` field, by a line of its own, or by the first words of a line.
Naming = Literal["label", "heading", "inline", "none"]

_CAPITAL = r"[A-ZÀ-ÞĀ-Ž]"
_JOINERS = r"(?:of|the|no|and|in|on|a|an|to|over|from|de|van|jutsu|technique|style|release|&|[0-9]+)"
# Capitalised words, as names are written.
TITLE = rf"{_CAPITAL}[\w'-]*+(?: (?:{_JOINERS} ){{0,2}}\"?{_CAPITAL}[\w'-]*+\"?){{0,6}}"
ELEMENT_PREFIX = re.compile(
    rf"(?i)(?:{KIND}|\w+t[oō]n|\w+ (?:style|release|arts?|illusion)|magen|ninp[oō]u?)(?::| -) "
)
RANK_HEADING = re.compile(r"(?i)\W*(?:([a-es])[ -]?ranks?|rank ([a-es]))(?: (?:jutsus?|techniques))?\W*")
_TAGS = re.compile(
    r"(?i)(?:[\[(](?:approved|accepted|pending|wip|done|updated?|custom|new|jutsu|character|sheet)"
    r"[^\[\]()]{0,20}[\])] ?|(?:topic|thread) ?: (?!re:)(?=.{0,80}\b(?:sheet|application|profile)\b)"
    r"|(?:approved|(?:character )?(?:sheet|application|profile)|(?:custom |new )?jutsu(?: request)?) ?[-:] )*"
)
_LEVEL = r"(?i:\b(?:level|lvl|lv)\.? ?[0-9]+|[0-9]\w\w[ -]level)"
_INTRODUCED = re.compile(
    r"(?:^|(?<=[.!:] )"
    r"|(?i:(?:character(?: is|,)|name(?: is|'s)|this is|meet|introducing|playing|here(?:'s| is)) ))"
    rf"(?!Meet |Introducing )({TITLE})(?:,| is| and I| \(|:| -| \|"
    rf"|\.(?= (?:She|He|They)\b))[^.]{{0,70}}?{_LEVEL}"
)
# Where the level comes a sentence or two later.
_PRESENTED = re.compile(rf"(?i:character is|name is|this is|meet|introducing) ({TITLE}).{{0,160}}?{_LEVEL}")
_LEVEL_FIRST = re.compile(rf"{_LEVEL} (?i:genin |chu+nin |jou?nin )?({TITLE})(?= has| is|,|:)")
_NO_NAME = re.compile(
    rf"(?i)(?:{KIND}|s?he|they|it|hi|hello|hey|currently|now|edit|genin|chu+nin|jou?nin)$"
    rf"|(?:{STAT}|{HP}|{CP}|level|lvl|dr|dc|atk|def|dmg|init|initiative|crits?|free action|[a-es][ -]rank)\b"
    r"(?! [a-z]{4})"
)
_QUALIFIER = r"(?i)^(?:current|max\w*|total|base|bonus|starting|character) "
_AFTER_A_HEADING = re.compile(r"(?:[(\[][^()\[\]]{0,60}[)\]] ?)*(?:[-,|] [^0-9.]{0,50})?:?")
_BEFORE_ITS_TEXT = re.compile(rf"[(\[:|]|- |,? ?(?:is an? )?(?:{RANK})")
_NAME_ENDS = (
    rf" ?(?:{RANK})| ?[(\[](?=[^()\[\]]*(?:[0-9]|{RANK}))| \| "
    r"|[,;/]? (?=(?i:level|lvl|hp|age)\b:? ?[0-9]|(?i:clan|village):)"
)
_HEADING_ENDS = rf"{_NAME_ENDS}| ?[(\[]| - |, |'s (?i:character )?(?i:sheet|profile|stats)| is an? |:$"
_ENDS = {"label": _NAME_ENDS, "heading": _HEADING_ENDS, "inline": f"{_HEADING_ENDS}|: "}
_LONGEST_LINE = 3000


@dataclass
class Post:
    name: str
    lines: list[Line]
    # What follows the name on its own line.
    rest: Words = field(default_factory=lambda: Words(""))
    naming: Naming = "none"
    kind: Kind | None = None
    # From a heading above it, such as "(D Rank)".
    rank: str = ""
    owner: str = ""

    @property
    def text(self) -> str:
        return "\n".join(line.raw for line in self.lines).rstrip()

    @property
    def opening(self) -> str:
        """Enough of its text to tell what it is."""
        return "\n".join(line.raw for line in self.lines[:100] if not line.is_furniture)

    @property
    def is_tagged(self) -> bool:
        """As in "[APPROVED] Aoi Kaze"."""
        return _tags_in(self.lines[0]) > 0

    def body(self) -> Iterator[Line]:
        """Its lines but the name's, with offsets into `text`."""
        if self.rest:
            yield Line(self.lines[0].number, self.lines[0].raw, self.rest, self.rest)
        offset = len(self.lines[0].raw) + 1
        for line in self.lines[1:]:
            if line.whole and not line.is_furniture and not line.is_rule:
                yield line.moved(offset)
            offset += len(line.raw) + 1


def started_by(line: Line, after_blank: bool) -> Post | None:
    """The post that this line would start. Only what follows can show that it does."""
    if line.label == "name":
        return _named(line, line.value, "label")
    if line.is_rule or line.is_furniture or RANK_HEADING.fullmatch(line.raw) or len(line.raw) > _LONGEST_LINE:
        return None
    words = line.whole.cut(_tags_in(line))
    if line.label and (not _tags_in(line) or line.label == "knows"):
        return None
    mentions = (*_INTRODUCED.finditer(words.text), *_PRESENTED.finditer(words.text))
    if found := next((one for one in mentions if _is_name(one[1])), None):
        return Post(found[1], [line], words.cut(found.end(1)), "inline", "characters")
    if found := _LEVEL_FIRST.match(words.text):
        return Post(found[1], [line], words, "inline", "characters")
    naming = _naming(words.text, after_blank)
    if naming == "heading" and line.raw.endswith("."):
        naming = "inline" if re.search("[(:]| - ", words.text) else "none"
    return None if naming == "none" else _named(line, words, naming)


def _tags_in(line: Line) -> int:
    tags = _TAGS.match(line.whole.text)
    return tags.end() if tags else 0


def _naming(text: str, after_blank: bool) -> Naming:
    prefix = ELEMENT_PREFIX.match(text)
    title = re.compile(rf"{TITLE}(?: no [jJ]utsu| jutsu| technique)?").match(
        text, prefix.end() if prefix else 0
    )
    if not title or not (prefix or _is_name(title[0])):
        is_plain = after_blank and re.fullmatch(r"[a-z]+(?: [a-z]+){0,3}(?: \([^()]*\))?", text)
        return "heading" if is_plain and _is_name(text) else "none"
    rest = text[title.end() :].strip(" =~*_#")
    if _AFTER_A_HEADING.fullmatch(rest) or re.fullmatch(rf": {TITLE}(?: ?[(\[].*| - .*)?", rest):
        return "heading"
    return "inline" if _BEFORE_ITS_TEXT.match(rest) else "none"


def _is_name(title: str) -> bool:
    return labelled(Words(title))[0] is None and not _NO_NAME.match(re.sub(_QUALIFIER, "", title))


def _named(line: Line, words: Words, naming: Naming) -> Post:
    """Parts the name from a rank, a title or an effect that follows it."""
    prefix = ELEMENT_PREFIX.match(words.text)
    end = re.compile(_ENDS[naming]).search(words.text, prefix.end() if prefix else 1)
    name = words.cut(0, end.start() if end else None).text.strip(" -=~*_#([")
    return Post(name, [line], words.cut(end.start()) if end else Words(""), naming)
