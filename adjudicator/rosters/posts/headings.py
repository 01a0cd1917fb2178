"""The lines that may start a post, and the name that each gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from adjudicator.rosters.posts.introductions import announced, introduced, opens_a_sentence
from adjudicator.rosters.posts.labels import Line
from adjudicator.rosters.posts.lexicon import tokens_of
from adjudicator.rosters.posts.names import ELEMENT_PREFIX, FILING, OWNER, PET, TITLE, is_name
from adjudicator.rosters.posts.signs import COST, LEVEL, RANK, Kind
from adjudicator.rosters.posts.words import Facts, Words

# By a `Name:` field, by a line of its own, by the first words of a line, or in a sentence before the facts.
Naming = Literal["label", "heading", "inline", "announced", "none"]

RANK_HEADING = re.compile(r"(?i)\W*(?:([a-es])[ -]?ranks?|rank ([a-es]))(?: (?:jutsus?|techniques))?\W*")
_TAGS = re.compile(
    r"(?i)(?:[\[(](?:approved|accepted|pending|wip|done|updated?|custom|new|jutsu|character|sheet)"
    r"[^\[\]()]{0,20}[\])] ?|(?:topic|thread) ?: (?!re:)(?=.{0,80}\b(?:sheet|application|profile)\b)"
    r"|(?:approved|request(?:ing)?|submi(?:tting|ssion)|proposal"
    r"|(?:character )?(?:sheet|application|profile)|(?:custom |new )?jutsu(?: request)?) ?[-:] )*"
)
_INTRODUCED = re.compile(
    r"(?:^|(?<=[.!:\"] )"
    r"|(?i:(?:character(?: is|,)|name(?: is|'s)|this is|meet|introducing|playing|here(?:'s| is)) ))"
    rf"(?!Meet |Introducing )({TITLE})(?:,| is| and I| \(|:| -| \|"
    rf"|\.(?= (?:She|He|They)\b))[^.?]{{0,70}}?(?<!was ){LEVEL}"
)
# Where the level comes a sentence or two later.
_PRESENTED = re.compile(rf"(?i:character is|name is|this is|meet|introducing) ({TITLE}).{{0,160}}?{LEVEL}")
_AFTER_A_HEADING = re.compile(r"(?:[(\[][^()\[\]]{0,60}[)\]] ?)*(?:(?:[-,|]|aka) [^0-9.]{0,50})?:?")
_BEFORE_ITS_TEXT = re.compile(rf"[(\[:|]|- |,? ?(?:is an? )?(?:{RANK})")
_NAME_ENDS = (
    rf" ?(?:{RANK})| ?[(\[](?=[^()\[\]]*(?:[0-9]|{RANK}))| \| "
    r"|[,;/]? (?=(?i:level|lvl|hp|age)\b:? ?[0-9]|(?i:clan|village):)"
)
_HEADING_ENDS = (
    rf"{_NAME_ENDS}| ?[(\[]" rf"| - |, | aka |'s (?i:character )?(?i:sheet|profile|stats)| is an? |:$"
)
_ENDS = {"label": _NAME_ENDS, "heading": _HEADING_ENDS, "inline": f"{_HEADING_ENDS}|: "}
_A_FIGURE = re.compile(r"[A-Za-z ]{1,30}(?: ?[:|=)]| -) ?[+-]?[0-9][0-9/ ()+-]*")
_A_FIELD = re.compile(
    rf"(?!{ELEMENT_PREFIX.pattern.replace('(?i)', '(?i:', 1)}))[\w /'()]{{1,30}}"
    rf"(?::| \|) (?!.*(?:{RANK}).*[0-9] ?(?i:cp))"
)
_LONGEST_LINE = 3000


@dataclass
class Post:
    name: str
    lines: list[Line]
    # What follows the name on its own line.
    rest: Words = field(default_factory=lambda: Words(""))
    naming: Naming = "none"
    kind: Kind | None = None
    # From the headings above it, such as "(D Rank)".
    shelf: Facts = field(default_factory=dict)
    # What its sentence says before the name: "I want a D rank ninjutsu called".
    lead: Words = field(default_factory=lambda: Words(""))
    owner: str = ""
    # The jutsu that have a post of their own within this sheet's list.
    written_up: list[str] = field(default_factory=list)
    # A paragraph about an entry that it does not name, whose facts must not go to the one above.
    is_stray: bool = False
    # How far down the page it starts, in fields.
    index: int = 0

    @property
    def text(self) -> str:
        return "\n".join(line.raw for line in self.lines).rstrip()

    @property
    def opening(self) -> str:
        """Enough of its text to tell what it is."""
        lines = (line for line in self.lines[:100] if not line.is_furniture)
        return "\n".join(line.raw.partition(":")[0] if line.is_aside else line.raw for line in lines)

    @property
    def is_tagged(self) -> bool:
        """As in "[APPROVED] Aoi Kaze"."""
        return _tags_in(self.lines[0]) > 0

    def body(self) -> Iterator[Line]:
        """Its lines but the name's, with offsets into `text`."""
        for part in filter(None, (self.lead, self.rest)):
            yield Line(self.lines[0].number, self.lines[0].raw, part, part)
        offset = len(self.lines[0].raw) + 1
        for line in self.lines[1:]:
            if line.whole and not line.is_furniture and not line.is_rule:
                yield line.moved(offset)
            offset += len(line.raw) + 1


def started_by(line: Line, after_blank: bool) -> Post | None:
    """The post that this line would start. Only what follows can show that it does."""
    if line.label == "name":
        return _named(line, line.value, "label")
    words = line.whole.cut(_tags_in(line))
    if not _may_name(line, words):
        return None
    if post := _character_in(line, words):
        return post
    if line.is_recurring and (field := _A_FIELD.match(words.text)):
        return _in_a_field(line, words.cut(field.end()))
    post = _headed(line, words, after_blank)
    if post and not (post.naming == "inline" and opens_a_sentence(post.name)):
        return post
    told = _in_prose(line, words)
    # Inside a post, a paragraph that names a jutsu is more likely the effect of the one above it.
    is_apart = after_blank or line.is_bullet or (re.search(RANK, line.raw) and COST.search(line.raw))
    if told and (is_apart or told.kind == "characters"):
        return told
    return post or _announced_in(line, words)


def _announced_in(line: Line, words: Words) -> Post | None:
    name = announced(words) if not re.search("[0-9]", words.text) else None
    return Post(name.text, [line], words.cut(name.end - words.start), "announced") if name else None


def _may_name(line: Line, words: Words) -> bool:
    if line.is_rule or line.is_furniture or RANK_HEADING.fullmatch(line.raw) or len(line.raw) > _LONGEST_LINE:
        return False
    return not (
        _A_FIGURE.fullmatch(words.text) or (line.label and (not _tags_in(line) or line.label == "knows"))
    )


def _in_a_field(line: Line, value: Words) -> Post | None:
    """Under a template's own label, only the value can be a name."""
    if re.fullmatch(TITLE, value.text) and is_name(value.text):
        return _named(line, value, "heading")
    return _in_prose(line, value)


def _headed(line: Line, words: Words, after_blank: bool) -> Post | None:
    naming = _naming(words.text, after_blank)
    if naming == "heading" and line.raw.endswith("."):
        naming = "inline" if re.search("[(:]| - ", words.text) else "none"
    if naming == "none":
        # As in "Subject file: Aoi Kaze".
        field = _A_FIELD.match(words.text) if after_blank else None
        value = words.cut(field.end()) if field else Words("")
        return (
            _named(line, value, "heading")
            if re.fullmatch(TITLE, value.text) and is_name(value.text)
            else None
        )
    post = _named(line, words, naming)
    return None if FILING.fullmatch(post.name) else post


def _character_in(line: Line, words: Words) -> Post | None:
    """A name with its level close behind."""
    mentions = (*_INTRODUCED.finditer(words.text), *_PRESENTED.finditer(words.text))
    pets = {one[1] or one[2] for one in PET.finditer(words.text)}
    for found in mentions:
        if is_name(found[1]) and not opens_a_sentence(found[1]) and found[1] not in pets:
            nickname = re.search(r'(?:[A-Z]\w+ )?"[^"]{1,30}" $', words.text[: found.start(1)])
            name = (nickname[0] if nickname else "") + found[1]
            return Post(name, [line], words.cut(found.end(1)), "inline", "characters")
    return None


def _in_prose(line: Line, words: Words) -> Post | None:
    if not (found := introduced(words)):
        return None
    kind, name = found
    before, rest = words.cut(0, name.start - words.start), words.cut(name.end - words.start)
    # The name may come last, after all the facts.
    lead = (
        before
        if re.search(RANK, before.text) or COST.search(before.text)
        else [Words(""), *before.sentences()][-1]
    )
    return Post(name.text, [line], rest, "inline", kind, lead=lead if kind == "jutsu" else Words(""))


def _tags_in(line: Line) -> int:
    tags = _TAGS.match(line.whole.text)
    return tags.end() if tags else 0


def _naming(text: str, after_blank: bool) -> Naming:
    prefix = ELEMENT_PREFIX.match(text) or re.match(r'"[^"]{1,30}" (?=[A-Z])', text)
    title = re.compile(rf"{TITLE}(?: no [jJ]utsu| jutsu| technique)?").match(
        text, prefix.end() if prefix else 0
    )
    if not title or not (prefix or is_name(title[0])):
        is_plain = after_blank and re.fullmatch(r"[A-Za-z']+(?: [A-Za-z']+){0,3}(?: \([^()]*\))?", text)
        return "heading" if is_plain and is_name(text) else "none"
    rest = text[title.end() :].strip(" =~*_#")
    if _AFTER_A_HEADING.fullmatch(rest) or OWNER.match(text) or _names_again(rest):
        return "heading"
    return "inline" if _BEFORE_ITS_TEXT.match(rest) else "none"


def _names_again(rest: str) -> bool:
    """As in "Secret Art: Paper Crane", but not "Targets: Area"."""
    found = re.fullmatch(rf": ({TITLE})(?: ?[(\[].*| - .*)?", rest)
    return bool(found and (" " in found[1] or tokens_of(Words(found[1]))[0].kind == "word"))


def _named(line: Line, words: Words, naming: Naming) -> Post:
    """Parts the name from a rank, a title or an effect that follows it."""
    prefix = ELEMENT_PREFIX.match(words.text)
    end = re.compile(_ENDS[naming]).search(words.text, prefix.end() if prefix else 1)
    name = words.cut(0, end.start() if end else None).text.strip(" -=~*_#([")
    return Post(name, [line], words.cut(end.start()) if end else Words(""), naming)
