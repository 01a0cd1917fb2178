"""Any other bot's or forum's dice. No wording is relied on: a roll is read when its numbers add up."""

import re
from collections.abc import Iterator
from itertools import pairwise

from parser.dice.stats import stat_of_labels
from parser.dice.sums import Sum, print_dice, read_faces, read_sum, without_faces
from parser.messages import Die, Roll

_GROUP = r"(\d{0,3})d(\d{1,4})((?:k[hl]?|d[hl]?)\d{1,3})?(?![\w.]\d|\w)"
_GROUPS = re.compile(_GROUP, re.IGNORECASE)
_ASKED = re.compile(
    rf"(?<![\w.]){_GROUP}(?: ?[-+−] ?(?:{_GROUP}|-?\d{{1,6}}(?![\w.]\d|\w))){{0,20}}", re.IGNORECASE
)
_ARROW = r"[=⇒→➔➜⟶⇨＞»]|[-=]>"
_FACE = r"[*~_`]{0,4}\d{1,4}[*~_`]{0,4}"
_FACES = re.compile(
    rf"[(\[{{<] ?({_FACE}(?:(?: ?[,+] ?| ){_FACE}){{0,200}}) ?[)\]}}>]"
    rf"|(?:\b(?:rolls?|rolled|dice|faces|results)[*:]{{1,5}}|{_ARROW}|:) ?({_FACE}(?:, ?{_FACE}){{0,200}})",
    re.IGNORECASE,
)
_NUMBER = r"[\s*_`(\[:]{0,8}(-?\d{1,9})(?![.,]?\d|d\d|[*_`)\]]{0,4} ?[-+−] ?\d)"
_TOTAL_AFTER = re.compile(
    rf"(?:{_ARROW}|\b(?:total|result|sum|got|gets|for)(?: of| is| an?)?\b){_NUMBER}[*_`)\]]{{0,4}}"
    r"(?! ?(?:max|min|avg|average)\b)",
    re.IGNORECASE,
)
_BOTS_TOTAL = re.compile(rf"[*_`)\]]{{0,4}}(?: for [^:\d\n]{{1,40}})? ?:{_NUMBER}")
_ADDED = re.compile(r"(?: ?[-+−] ?\d{1,6}){1,20}")
_ANY_NUMBER = re.compile(r"(?<![\w.+-])(?<![-+] )-?\d{1,9}(?![.,]?\d|\w)")
# Some forums repeat the dice beside their faces: `1d20+5 14 [1d20=9]`.
_RESTATED = re.compile(r"(?<=\[)\d{0,3}d\d{1,4}=(?=\d[\d, ]*\])")
_TOTAL_BEFORE = re.compile(
    r"(?:\b(?:rolled|rolls|got|result|total)(?: an?)?[\s*_`:]{1,8}(-?\d{1,9})[*_`]{0,4},? ?"
    r"(?:using|with|on|from|[(\[=⟵←])|(?<![\w:+-])[*`]{1,3}(-?\d{1,9})[*`]{1,3} ?[(\[=⟵←])[ `*]{0,4}$",
    re.IGNORECASE,
)
_NAMED = re.compile(
    r"(?:^|[:(]\s?)[^\w@<]{0,8}(?P<name>[^\W\d][^:(),*\n]{0,40}?)\**,? (?:has )?roll(?:ed|s)\b"
    r"|^[^\w@<]{0,8}(?:@(?P<mention>[^:,*`\n]{1,40}?)(?=[:,*`🎲\n]| you\b| roll| \d*d\d|\s\s|$)"
    r"|(?P<id><@!?\d{1,24}>))",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_A_NAME = re.compile(r"(?:i|you|he|she|they|we|it|dice|die)\b", re.IGNORECASE)
_NOT_A_LABEL = re.compile(
    r"^.*\broll(?:ed|s|ing)?\b|^\W*(?:<@\S+|@[^:,]*)|\b(?:result|total)\b", re.IGNORECASE
)
_LABEL = re.compile(r"[^\W\d_][\w '’-]{1,60}")
# How far from its dice a roll's faces, total and roller may stand.
_REACH = 300


def read_general(text: str, *, by_bot: bool) -> list[Roll]:
    """The rolls, each with the roller that the text names. A bot's total needs less around it."""
    rolls: list[Roll] = []
    roller, read_to = None, 0
    text = _RESTATED.sub(lambda dice: "[".rjust(len(dice[0])), text)
    for asked, limit in _requests(text):
        if asked.start() < read_to:
            continue
        start = max(read_to, asked.start() - _REACH)
        roller = _roller_named(text[start : asked.start()]) or roller
        above = text[start : asked.start()]
        start = max(start, text.rfind("\n", 0, asked.start()) + 1)
        before, after = text[start : asked.start()], text[asked.end() : limit]
        if found := _by_faces(asked[0], above, after) or _by_wording(asked[0], before, after, by_bot):
            parts, total, ends = found
            ahead = _TOTAL_BEFORE.search(before)
            begins, read_to = ahead.start() if ahead else len(before), asked.end() + ends
            label = _label(before[:begins], text[read_to:limit].partition("\n")[0])
            stat, span = stat_of_labels(label, parts.terms), (start + begins, read_to)
            dice, terms = tuple(parts.dice), tuple(parts.terms)
            rolls.append(Roll(roller, dice, total, "bot", stat, None, terms, label, span, parts.summed))
    return rolls


def _roller_named(text: str) -> str | None:
    named = _NAMED.search(text)
    name = named and (named["name"] or named["mention"] or named["id"]).strip()
    return name if name and not _NOT_A_NAME.match(name) else None


def _requests(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each expression of dice, and where the text about it must end."""
    for asked, following in pairwise([*_ASKED.finditer(text), None]):
        assert asked is not None
        yield asked, min(following.start() if following else len(text), asked.end() + _REACH)


def _by_faces(asked: str, above: str, after: str) -> tuple[Sum, int, int] | None:
    """The dice and terms, the total that they make, and where in `after` the roll ends."""
    lists = list(_FACES.finditer(after))
    for first in range(min(len(lists), 3)):
        if not (filled := _with_faces(asked, lists[first:])):
            continue
        parts, end = filled
        if not parts.terms and (added := _ADDED.match(after, end)):
            parts.terms = read_sum(added[0]).terms
        made = sum(die.value for die in parts.dice if die.kept) + sum(term.value for term in parts.terms)
        shown = [found.end() for found in _ANY_NUMBER.finditer(after) if int(found[0]) == made]
        shown = [at for at in shown if not lists[first].start() < at <= end]
        if shown or str(made) in _ANY_NUMBER.findall(above):
            return parts, made, max([end, *shown[:1]])
    return None


def _by_wording(asked: str, before: str, after: str, by_bot: bool) -> tuple[Sum, int, int] | None:
    """With no faces to check it by, only a plain statement of one total will do."""
    totals = list(_TOTAL_AFTER.finditer(after))
    if by_bot and not totals and (bare := _BOTS_TOTAL.match(after)):
        totals = [bare]
    if ahead := _TOTAL_BEFORE.search(before):
        total, end = int(ahead[1] or ahead[2]), 0
    elif len(totals) == 1:
        total, end = int(totals[0][1]), totals[0].end()
        rolled = re.search(r"\broll(?:ed|s)\b", before, re.IGNORECASE)
        # `2d6 for 4 CP` and `1d6: 3 rounds` describe a jutsu.
        describes = re.search(r"\bfor\W+\d|\d[*_`)\]]* ?[a-z]{2}", after[: end + 3])
        has_faces = any(found[1] and found.end() < end - 1 for found in _FACES.finditer(after))
        plain = not describes and (by_bot or re.match(r"[`)\]]{1,2} ?=", after))
        if has_faces or "\n\n" in after[:end] or not (rolled or plain):
            return None
    else:
        return None
    parts = without_faces(asked, total)
    return (parts, total, end) if parts else None


def _with_faces(asked: str, lists: list[re.Match[str]]) -> tuple[Sum, int] | None:
    """The expression with the first faces that follow it, if there are as many as it has dice."""
    groups = list(_GROUPS.finditer(asked))
    needed = sum(int(group[1] or 1) for group in groups)
    faces: list[Die] = []
    end = 0
    for found in lists:
        if len(faces) >= needed:
            break
        faces += read_faces(re.sub(r" ?[,+] ?| ", ",", found[1] or found[2]), 0)
        end = found.end()
    if len(faces) != needed:
        return None
    shares = iter(faces)

    def fill(group: re.Match[str]) -> str:
        return print_dice(
            group[1], group[2], [next(shares) for _ in range(int(group[1] or 1))], group[3] or ""
        )

    parts = read_sum(_GROUPS.sub(fill, asked))
    return (parts, end) if all(1 <= die.value <= die.sides for die in parts.dice) else None


def _label(before: str, after: str) -> str:
    """The words that head the roll, or else those that follow it."""
    heading = _LABEL.findall(_NOT_A_LABEL.sub("", before).rpartition("((")[2])
    if heading and before.rstrip("*`( ").endswith((":", "-")) and not heading[-1].startswith("Today"):
        return str(heading[-1]).strip(" -")
    trailing = _LABEL.search(after)
    return trailing[0].strip() if trailing else ""
