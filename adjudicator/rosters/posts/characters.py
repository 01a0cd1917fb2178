"""A character from a sheet, be that fields, a list or a paragraph, and any pet that the sheet describes."""

import re
from collections.abc import Iterator
from itertools import takewhile

from adjudicator.documents.nodes import Mistake, Node
from adjudicator.documents.values import is_blank
from adjudicator.rosters.model import Character
from adjudicator.rosters.posts.abilities import read_ability
from adjudicator.rosters.posts.figures import FIGURE_NAME
from adjudicator.rosters.posts.headings import Post
from adjudicator.rosters.posts.labels import Line
from adjudicator.rosters.posts.lexicon import AMOUNT, DICE, STAT, has_mechanics, kinds_in
from adjudicator.rosters.posts.names import NICKNAME
from adjudicator.rosters.posts.sheet import LIST_GAP, Sheet
from adjudicator.rosters.posts.words import Reading

_SECTIONS = ("stats", "abilities", "actives", "items", "tale", "story")
# With a value these are fields, and without one headings.
_SECTIONS_IF_BARE = ("knows", "pet", "element")
_TABLE_HEADER = re.compile(rf"(?i)(?:(?:{STAT}|hp|cp|level|lvl)[ |]*){{2,12}}")
# Below a list of jutsu, this is no longer one of them.
_TALK = re.compile(
    r"^[^(:\[-]*\b(?:is|are|was|has|have|I|you|post|thanks|please|(?i:level|registration|sheet|profile))\b"
)
_WEAPON_DICE = re.compile(rf"(?i)(?<![+0-9])(?={DICE}){AMOUNT}")


def read_sheet(post: Post) -> Iterator[Reading]:
    sheet, lines = Sheet(post.name), list(post.body())
    taken = 0
    for index, line in enumerate(lines):
        if index >= taken:
            rows = _read_with_numbers_below(line, lines[index + 1 : index + 3], sheet)
            taken = index + 1 + rows
            if not rows:
                _read_line(line, sheet)
    _close_the_list(
        sheet, post, [line.whole.text.partition(":")[0].lower() for line in lines if line.label == "knows"]
    )
    yield _finished(sheet, post, post.owner)
    for pet in sheet.pets:
        yield _finished(pet, post, post.name)


def _close_the_list(sheet: Sheet, post: Post, headings: list[str]) -> None:
    """The jutsu that a player made up, or wrote up, are seldom all that they know."""
    is_listed = "knows" in sheet.ledger.facts
    sheet.knows_more |= is_listed and bool(headings) and all("custom" in one for one in headings)
    if post.written_up and (is_listed or any(re.search("know|learn", one) for one in headings)):
        sheet.ledger.note({"knows": post.written_up})


def _read_with_numbers_below(line: Line, below: list[Line], sheet: Sheet) -> int:
    """How many lines hold the numbers for the names on this one: scores may stand over modifiers."""
    title = re.sub(r"(?i)^(?:stats?|attributes?) \| ", "", line.whole.text.rstrip(":"))
    if _TABLE_HEADER.fullmatch(title):
        names = re.findall(r"[^\s|]+", title)
    elif FIGURE_NAME.fullmatch(title):
        names, below = [title], below[:1]
    else:
        return 0
    return len(list(takewhile(lambda row: sheet.figures.read_table(names, row.whole), below)))


def _read_line(line: Line, sheet: Sheet) -> None:
    if line.label and sheet.lists_abilities and _read_ability_field(line, sheet):
        return
    if _read_for_the_pet(line, sheet):
        return
    if line.label:
        sheet.open_ability = sheet.open_pet = None
        if line.label in _SECTIONS or (line.label in _SECTIONS_IF_BARE and not line.value):
            sheet.section = line.label
        elif sheet.section in ("tale", "story", *_SECTIONS_IF_BARE) and line.label != "rank":
            sheet.section = ""
    if is_blank(Node(line.value.text, 0)):
        return
    if line.label and line.label not in (*_SECTIONS, "note", "effect"):
        _read_field(line, sheet)
    else:
        _read_in_section(line, sheet)
    if line.label == "actives" and not re.match(r"(?i)active(?:s| abilities)", line.whole.text):
        # "Active: ..." speaks for its own line alone.
        sheet.section = "abilities"


def _read_for_the_pet(line: Line, sheet: Sheet) -> bool:
    """Under a pet's name, figures are the pet's from the first that its owner has already."""
    if line.label in (*_SECTIONS, *_SECTIONS_IF_BARE) and line.label != "stats":
        sheet.listed_pet = None
    elif sheet.pets and FIGURE_NAME.match(line.whole.text):
        if sheet.figures.repeats(line.whole) and not sheet.pets[-1].figures.repeats(line.whole):
            sheet.listed_pet = sheet.pets[-1]
        return bool(sheet.listed_pet and sheet.listed_pet.figures.read(line.whole))
    return False


def _read_ability_field(line: Line, sheet: Sheet) -> bool:
    """An ability may have a template of its own: `Name:`, `Type: Active`, `Effect:`."""
    if line.label == "name":
        sheet.start_ability(line.value.cut(0), [])
    elif sheet.open_ability and line.label in ("effect", "story", "type"):
        sheet.open_ability.text.append(line.value)
    elif sheet.open_ability and line.label in ("upkeep", "uses", "cp") and not line.value.text.isdigit():
        sheet.open_ability.text.append(line.whole)
    else:
        return False
    return True


def _read_field(line: Line, sheet: Sheet) -> None:
    value = line.value
    if line.label in ("element", "type", "pet"):
        first = next(value.sentences(), value)
        if line.label == "pet":
            sheet.read_pet(first)
        else:
            sheet.read_types(first)
            sheet.figures.read(first)
        sheet.read(value.cut(first.end - value.start + 1))
    elif line.label == "aliases":
        sheet.ledger.note({"aliases": [one.text.strip('"') for one in value.split(LIST_GAP)]}, value)
    elif line.label == "owner":
        sheet.ledger.note({"owner": _plain_name(value.cut(0).text)}, value)
    elif line.label == "knows":
        sheet.read_known(value)
    elif not line.is_aside:
        # Other fields may share its line: "Age: 17 | Level: 18".
        sheet.figures.read(line.whole)


def _read_in_section(line: Line, sheet: Sheet) -> None:
    words = line.value
    start = re.match(r"[A-Za-z /]{2,24}?(?= ?[:)=]| [+-]?[0-9])", words.text)
    is_figure = bool(start and FIGURE_NAME.fullmatch(start[0]))
    if sheet.section == "pet":
        (sheet.pets[-1].figures.read if sheet.pets else sheet.read_pet)(words)
    elif is_figure:
        sheet.open_pet = None
        sheet.read(words)
    elif sheet.section == "knows":
        if _TALK.search(words.text):
            sheet.section = ""
        (sheet.read_known if sheet.section else sheet.read)(words)
    elif sheet.section == "element" and kinds_in(words.text) and not has_mechanics(words):
        sheet.read_types(words)
    elif sheet.section == "items" and (dice := _WEAPON_DICE.search(words.text)) and _is_weapon(line):
        if not sheet.ledger.note({"weapon_damage": dice[0]}, words.group(dice)):
            sheet.ledger.leave(words)
    elif line.label in ("abilities", "actives") and re.match(r"(?i)[+-][0-9]|g[ae]\w+s [+-]", words.text):
        # "Slot 3: +1 DMG" has no other name.
        sheet.start_ability(line.whole.cut(0, words.start - line.whole.start - 2), [words])
    elif sheet.section not in ("tale", "story"):
        sheet.open_pet = None
        sheet.read(words)


def _is_weapon(line: Line) -> bool:
    return not re.search(r"(?i)heal|restor|pill|potion|tags?\b|bomb|poison|\+ ?[0-9]*d", line.whole.text)


def _plain_name(name: str) -> str:
    """Without a nickname or a title, as in `Raiden "Rai" Hozuki, Chunin`."""
    plain = (
        " ".join(re.sub(r'^[^:]*: |"[^"]*"|\([^()]*\)|\[[^\[\]]*\]| - .*|, .*', " ", name).split()) or name
    )
    return plain.title() if plain.islower() or (plain.isupper() and len(plain) > 3) else plain


def _finished(sheet: Sheet, post: Post, owner: str) -> Reading:
    ledger, name = sheet.ledger, _plain_name(sheet.name)
    ledger.note({"owner": _plain_name(owner)})
    if not ledger.note({"name": name}) or not ledger.values()["name"]:
        raise Mistake(post.lines[0].number, "this character's name is missing or too long.")
    nicknames = [one[1] or one[2] for one in NICKNAME.finditer(sheet.name)]
    ledger.note({"aliases": re.findall(r'"([^"]+)"', sheet.name) or nicknames})
    sheet.figures.settle(post.text)
    for ability in sheet.abilities:
        ledger.note({}, ability.name)
        read_ability(ability.name.text, ability.text, ledger, active=ability.is_active)
    if sheet.knows_more:
        ledger.facts.pop("knows", None)
        ledger.doubts.append("The list of known jutsu seems to be partial, so any jutsu is allowed.")
    return Reading(
        Character(**ledger.values()),
        post.text,
        tuple(dict.fromkeys(ledger.marks)),
        tuple(dict.fromkeys(ledger.doubts)),
    )
