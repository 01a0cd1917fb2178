"""A jutsu from its post, be that a template's fields or a heading and a paragraph."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from adjudicator.documents.nodes import Mistake, Node
from adjudicator.documents.spelling import fold
from adjudicator.documents.values import is_blank
from adjudicator.rosters.fields import JUTSU
from adjudicator.rosters.model import Jutsu
from adjudicator.rosters.posts.effects import read_effect
from adjudicator.rosters.posts.headings import Post
from adjudicator.rosters.posts.labels import Line, line_of
from adjudicator.rosters.posts.lexicon import CP, DICE, EACH_TURN, ROLES, has_mechanics, tokens_of
from adjudicator.rosters.posts.page import plain_lines
from adjudicator.rosters.posts.signs import RANK
from adjudicator.rosters.posts.words import Facts, Ledger, Reading, Words
from adjudicator.rosters.vocabulary import BRANCHES, CATEGORIES, known_type

_COST = re.compile(
    rf"(?i)(?P<cp>[0-9]+)(?: ?(?:-|to) ?(?P<cp_max>[0-9]+))?(?: ?{CP})?(?: (?:to \w+|initial\w*|base))?"
    r"(?: ?(?:per |/ ?|(?=each$))(?!round|turn)(?P<cp_per>[a-z]+(?: [a-z]+)?))?"
    rf"(?:,? ?(?:\+|,|\(|\(\+|then|and|plus|/) ?(?:upkeep:? )?(?P<upkeep>[0-9]+)(?: ?{CP})?"
    rf" ?(?:(?:upkeep ?)?{EACH_TURN}|upkeep)(?: (?:to|while|it|is|the|first|that|keep|up|(?:maint|sustain"
    rf"|upkeep|active|after|thereafter|held|hold)\w*)\b){{0,4}}\)?)?"
    r"(?: ?\(per (?P<each>[a-z]+)\))?(?:,? ?\(?(?:max\w*\.?|up to)(?: of)? [0-9]+(?: [a-z]+)?\)?)?"
)
# Labels whose value may be just what the field of that name takes.
_PLAIN = ("uses", "upkeep", "versus", "damage", "heal", "stat")
_USUAL = {
    "action": ("free", "freeaction", "standardaction", "standard", "attack", "main", "full"),
    "duration": ("instant", "instantaneous"),
}
_LONGEST_STORY = 200
_EFFECT_LABELS = (*_PLAIN, "duration", "action", "range")
_RULE_LABEL = re.compile(
    r"(?i)(?:stun|dot|dc|resist|save|break|(?:attack |atk |defen[cs]e |def |damage )?(?:bonus|penalty)"
    r"|to hit|(?:attack|atk) roll|cooldown|buff"
    r"|debuff|defen[cs]e|free action|aoe|area(?: of effect)?|pierce|dr"
    r"|targets?(?=: (?:area|aoe|all|every|multi))) ?(?:[:)=]| -) ?"
)
_NO_TYPE = re.compile(
    r"(?i)release|style|and|or|none|n|a|na|jutsu|technique|academy|basic|general|non|elemental|neutral"
    r"|medical|healing|iryo|clan|hiden|custom|canon|type|element|nature|based|melee|ranged"
)
_FILED_AS: dict[str, Facts] = {
    "freeaction": {"free_action": "yes"},
    "aoe": {"traits": ["area"]},
    **{word: {"active": word} for word in ("buff", "clone")},
    **{word: {"defense": word} for word in ("block", "dodge")},
}


def read_jutsu_post(post: Post) -> Reading:
    ledger, parts = Ledger(JUTSU), _parts(post)
    _read_name(post, ledger)
    for line in parts["fields"]:
        _read_field(line, ledger)
    effects = [line.value for line in parts["effect"] if not is_blank(Node(line.value.text, 0))]
    # Beside an effect, the description is only colour.
    story = [] if effects else parts["story"]
    read_effect([*effects, *(line.whole for line in parts["worded"])], ledger)
    read_effect([line.value for line in (*parts["heading"], *story, *parts["note"])], ledger, prose=True)
    said = ledger.facts.keys() - {"name", "aliases", "rank", "cp"}
    if said and said <= {"types", "branch", "categories"} and not parts["effect"]:
        # What it does is told in words alone, so it must not pass for a jutsu that does nothing.
        for line in story[:1]:
            ledger.leave(line.value.cut(0, _LONGEST_STORY))
    _note_shelf(post.shelf, ledger)
    return Reading(_filed(Jutsu(**ledger.values())), post.text, tuple(ledger.marks), tuple(ledger.doubts))


def _note_shelf(shelf: Facts, ledger: Ledger) -> None:
    """What the post says itself stands, and one of another branch is there by mistake."""
    is_stray = "branch" in shelf and ledger.facts.get("branch", shelf["branch"]) != shelf["branch"]
    for name, value in shelf.items():
        if not ledger.facts.get(name) and (name == "rank" or not is_stray):
            ledger.note({name: [value] if name in ("types", "categories") else value})


def _parts(post: Post) -> dict[str, list[Line]]:
    """Each line under the part of the post that it belongs to."""
    parts: dict[str, list[Line]] = defaultdict(list)
    current = "story"
    for line in _with_values(post):
        if line.label in ("effect", "story", "note"):
            part = current = line.label
        elif line.label in ("skip", "tale"):
            continue
        elif line.label in _EFFECT_LABELS and not _is_plain(line):
            # Such a label may also begin a line of the description: "Uses: scouting".
            is_colour = current == "story" and parts["story"] and not has_mechanics(line.value)
            part = "colour" if is_colour or line.label == "range" else "worded"
        elif line.label in ("aliases", "type", "element", "rank", "cp", *_EFFECT_LABELS):
            part = "fields"
            _refuse_a_second(line, parts[part])
        else:
            part = _part_of_unlabelled(line, post) or current
            line = Line(line.number, line.raw, line.whole, line.whole)
        parts[part] += [line] if line.value else []
    return parts


def _part_of_unlabelled(line: Line, post: Post) -> str | None:
    text = line.whole.text
    if line.whole in (post.lead, post.rest) or _is_filing(line.whole):
        return "heading"
    if re.match(r"(?i)(?:can be )?(?:counter|block|dodg)\w*\W+no\b", text):
        return "worded"
    if re.fullmatch(r"(?i)[a-z ]{1,20}(?:[:)=]| -) ?(?:no|none|n/a|-)\.?", text):
        return "colour"
    if own := _RULE_LABEL.match(text):
        return "worded" if text[own.end() :] else "colour"
    # A label of the server's own may hold mechanics.
    if post.naming == "label" and re.match(r"[A-Za-z ]{1,20}\)", text):
        return "effect"
    own = re.match(r"[A-Za-z ]{1,24}(?::| -| =) ", text)
    value = line.whole.cut(own.end()) if own else Words("")
    return "heading" if _is_filing(value) or re.search(rf"(?i)[0-9] ?{CP}|\b{DICE}", value.text) else None


def _is_filing(words: Words) -> bool:
    """As in "C-Rank Bukijutsu / Kenjutsu / Offensive", with or without a cost."""
    kinds = [token.kind for token in tokens_of(words.cut(0, _LONGEST_STORY))]
    others = [
        kind for kind in kinds if kind not in ("rank", "kinds", "category", "gap", "amount", "cp", "price")
    ]
    filed = sum(kind in ("rank", "kinds", "category", "cp", "price") for kind in kinds)
    return filed > 2 * len(others) and set(others) <= {"word", "keyword", "cost"}


def _with_values(post: Post) -> Iterator[Line]:
    """A field's value may stand on the line below its label."""
    waiting = None
    for line in post.body():
        if waiting and not line.label:
            line = Line(line.number, line.raw, line.whole, line.whole, waiting)
        waiting = line.label if line.label in ("element", *_EFFECT_LABELS) and not line.value else None
        yield line


def _refuse_a_second(line: Line, fields: list[Line]) -> None:
    is_templated = re.match(r"(?i)(?:rank|cp cost)\)", line.whole.text)
    if is_templated and any(one.label == line.label for one in fields):
        raise Mistake(line.number, 'a second jutsu seems to start here, but it has no "Name)" line.')


def _is_plain(line: Line) -> bool:
    value = line.value.cut(0).text
    if is_blank(Node(value, 0)) or fold(value) in _USUAL.get(line.label or "", ()):
        return True
    return line.label in _PLAIN and Ledger(JUTSU).accepts({line.label: value})


def _read_name(post: Post, ledger: Ledger) -> None:
    if not ledger.note({"name": post.name}) or not ledger.values().get("name"):
        raise Mistake(post.lines[0].number, "this jutsu's name is missing or too long.")
    _note_element(post.name, ledger)


def _note_element(name: str, ledger: Ledger) -> None:
    prefix = re.match(r"(?i)([^:]{1,30}?)(?::| [-–—] )|(\S{1,20} (?:style|release)|\S{1,4}ton)\b", name)
    if prefix and (element := known_type(prefix[1] or prefix[2])):
        ledger.note({"types": [element]})


def _read_field(line: Line, ledger: Ledger) -> None:
    value = line.value.cut(0)
    if is_blank(Node(value.text, 0)):
        return
    if line.label in ("type", "element"):
        is_read = _read_kinds(value, ledger, own_types=line.label == "element")
    elif line.label == "rank":
        is_read = _read_rank(value, ledger)
    elif line.label == "cp":
        is_read = _read_cost(value, ledger)
    elif line.label == "action":
        is_read = not fold(value.text).startswith("free") or ledger.note({"free_action": "yes"}, value)
    elif line.label == "aliases":
        is_read = ledger.note({"aliases": value.text}, value)
    else:
        is_read = line.label not in _PLAIN or ledger.note({line.label: value.text}, value)
    if not is_read:
        ledger.leave(line.whole)


def _read_rank(value: Words, ledger: Ledger) -> bool:
    """Other facts may share its line: "C, Offensive, 5 CP"."""
    letter = re.match(
        r"(?i)(?:rank )?([a-es](?:[+-](?![a-z]))?)(?:[ -]?(?:rank|tier|class)\b|$|(?=,| [(|/-]))", value.text
    )
    if not letter:
        return ledger.note({"rank": value.text}, value)
    is_read = ledger.note({"rank": letter[1].upper()}, value.group(letter))
    read_effect([value.cut(letter.end())], ledger, prose=True)
    return is_read


def _read_cost(value: Words, ledger: Ledger) -> bool:
    if both := re.fullmatch(
        rf"(?i)([0-9]+)(?: ?{CP})?[ ,(+]+upkeep:? ([0-9]+)(?: ?{CP})? ?(?:{EACH_TURN})?\)?", value.text
    ):
        return ledger.note({"cp": both[1], "upkeep": both[2]}, value)
    if upkeep := re.fullmatch(rf"(?i)([0-9]+)(?: ?{CP})? ?{EACH_TURN}(?: \w+)?", value.text):
        # Whether the first round is paid for on use is not said, so the cost stays unknown.
        return ledger.note({"upkeep": upkeep[1]}, value)
    if fold(value.text) == "free":
        return ledger.note({"cp": "0"}, value)
    if not (found := _COST.match(value.text)):
        return False
    facts = {field: text.lower() for field, text in found.groupdict().items() if text}
    if each := facts.pop("each", None):
        facts["cp_per"] = each
    rest = value.text[found.end() :]
    # After a cost, anything but an aside may change it: "3 x level".
    return (
        bool(not rest or re.match(r" ?[(,;]|\. ", rest))
        and ledger.note(facts, value.group(found))
        and not rest
    )


def _read_kinds(value: Words, ledger: Ledger, *, own_types: bool = False) -> bool:
    """A forum's `Type)` may hold a branch, a category or an element."""
    branches, is_whole = set(), True
    for found in re.finditer(rf"(?P<rank>{RANK})|(?i:free action)|[^\W\d_]+", value.text):
        word, source = fold(found[0]), value.group(found)
        word = ROLES.get(word, word)
        if found["rank"] or (word == fold(value.text) and re.fullmatch("[A-ES]", found[0])):
            is_whole &= ledger.note(
                {"rank": re.sub("rank(?:ed)?|tier|class|grade", "", word).upper()}, source
            )
        elif word in BRANCHES:
            branches.add(BRANCHES[word])
            ledger.note({}, source)
        elif word in CATEGORIES:
            ledger.note({"categories": [word]}, source)
        elif element := known_type(word):
            ledger.note({"types": [element]}, source)
        elif word in _FILED_AS:
            ledger.note(_FILED_AS[word], source)
        elif _NO_TYPE.fullmatch(word):
            continue
        elif not (own_types and " " not in value.text and ledger.note({"types": [word]}, source)):
            is_whole = False
    if len(branches) == 1:
        ledger.note({"branch": branches.pop()})
    return is_whole and not branches


def _filed(jutsu: Jutsu) -> Jutsu:
    """A jutsu filed as Supplementary that blocks is not misused when it blocks."""
    if not jutsu.categories:
        return jutsu
    attacks = any(effect is not None for effect in (jutsu.damage, jutsu.dot, jutsu.stun, jutsu.penalty))
    also = ("offensive",) * attacks + ("defensive",) * bool(jutsu.defense)
    return replace(jutsu, categories=tuple(dict.fromkeys(jutsu.categories + also)))


def described(jutsu: Jutsu, kinds: str, effect: str) -> Jutsu:
    """Add what a spreadsheet's free-text Type and PvP Effect say. Facts already given stand."""
    ledger = Ledger(JUTSU)
    _note_element(jutsu.name, ledger)
    if not _read_kinds(Words(kinds), ledger):
        ledger.leave(Words(kinds), "Type) ")
    read_effect([line_of(0, line).whole for line in plain_lines(effect) if line], ledger)
    for field, value in ledger.values().items():
        if field in ("types", "categories", "traits", "extra", "unread", "unchecked"):
            jutsu = replace(jutsu, **{field: tuple(dict.fromkeys(getattr(jutsu, field) + value))})
        elif not getattr(jutsu, field):
            jutsu = replace(jutsu, **{field: value})
    return _filed(jutsu)
