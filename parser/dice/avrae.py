"""Avrae: `!r`, `!rr`, and the sheet rolls that it puts in embeds."""

import re
from itertools import pairwise

from msgspec import Struct

from parser.dice.stats import stat_of_check, stat_of_labels
from parser.dice.sums import ROLLED, read_sum
from parser.messages import Roll, Term

_ROLLED = re.compile(ROLLED, re.IGNORECASE)
_MENTION = re.compile(r"@(.{1,100}?)(?:\s*(?::game_die:|🎲)|\s\s\?\??|\s*$)|(<@!?\d{1,24}>)", re.IGNORECASE)
_TOTAL = re.compile(r"\**total\**:\**\s*`?(-?\d{1,12})", re.IGNORECASE)
_EQUALS = re.compile(r" = [`*]{0,3}(-?\d{1,12})(?:\.\d+)?[`*]{0,3}")
_ITERATIONS = re.compile(r"(?:(.{1,200}): )?rolling \d+ iterations", re.IGNORECASE)
_SHEET_TITLE = re.compile(
    r"\**(.{1,80}?) (?:makes an? (.{1,40}?) (?:check|save|saving throw)"
    r"|(?:attacks with|casts|uses|attempts to) (?:an? )?(.{1,80}?)|rolls (?:for )?(initiative))!\**$",
    re.IGNORECASE,
)
_JOINS = re.compile(r"(.{1,80}?) was added to combat with (?=initiative )")
# What a target rolls, in the field that bears their name.
_RESISTS = re.compile(r"([a-z ]{1,40}) (?:save|check)", re.IGNORECASE)
_FIELD_NAME = re.compile(r"(?!Meta$|Effect$|Iteration \d|(?:Save|Check|Attack) \d)[^\W_][^:*!]{0,60}")


class _Answer(Struct):
    """What the lines above a roll have said of it."""

    roller: str | None = None
    stat: str | None = None
    target: str | None = None
    title: str = ""
    from_sheet: bool = False

    def note(self, line: str) -> None:
        if heading := _ITERATIONS.match(line):
            self.title = heading[1] or ""
        elif line.rstrip("*").endswith("!") and (sheet := _SHEET_TITLE.match(line)):
            self.roller, self.title = sheet[1], sheet[3] or sheet[4] or ""
            self.stat = stat_of_check(sheet[2]) if sheet[2] else None
            self.target, self.from_sheet = None, True
        elif (self.from_sheet or not self.roller) and _FIELD_NAME.fullmatch(line):
            self.target = line.strip()

    def credit(self, line: str, comment: str, terms: list[Term]) -> tuple[str | None, str | None, str]:
        """A roll's roller, stat and label."""
        label = ": ".join(part for part in (self.title, comment) if part and part.lower() != "result")
        stat = self.stat or stat_of_labels(label, terms)
        if joins := _JOINS.match(line):
            return joins[1], stat, "initiative"
        if self.target and (resists := _RESISTS.fullmatch(comment)):
            return self.target, stat_of_check(resists[1]), comment
        return self.roller, stat, label


def read_avrae(text: str) -> list[Roll]:
    """Every roll in the text, which holds several answers when they were pasted without their headers."""
    rolls = []
    answer, offset = _Answer(), 0
    for line, following in pairwise([*text.split("\n"), ""]):
        start, offset = offset, offset + len(line) + 1
        if line.startswith(("@", "<@")) and (mention := _MENTION.match(line)):
            answer = _Answer(mention[1] or mention[2], target=answer.target)
            line, start = line[mention.end() :], start + mention.end()
        if line.startswith(">"):
            continue
        if not ("(" in line and (first := _ROLLED.search(line))):
            answer.note(line)
            continue
        comment, expression = _split_comment(line, first.start())
        if total := _TOTAL.match(following):
            end = offset + total.end()
        elif total := _EQUALS.search(expression) or _TOTAL.search(expression):
            expression, end = expression[: total.start()], start + len(line)
        if total and (parts := read_sum(expression)).dice:
            roller, stat, label = answer.credit(line, comment, parts.terms)
            dice, terms = tuple(parts.dice), tuple(parts.terms)
            rolls.append(Roll(roller, dice, int(total[1]), "bot", stat, None, terms, label, (start, end)))
    return rolls


def _split_comment(line: str, first_dice: int) -> tuple[str, str]:
    """A comment may hold colons of its own, as in `Katon: Fireball: 1d20 (4)`."""
    if joins := _JOINS.match(line):
        return "", line[joins.end() :]
    if (opening := _inline_bracket(line, first_dice)) is not None:
        line, first_dice = line[opening + 1 :], first_dice - opening - 1
    colon = line.rfind(":", 0, first_dice)
    if line.rfind("[", 0, max(colon, 0)) > line.rfind("]", 0, max(colon, 0)):
        colon = line.rfind(":", 0, line.rfind("[", 0, colon))
    return line[: max(colon, 0)].strip("* "), line[colon + 1 :].lstrip("* ")


def _inline_bracket(line: str, first_dice: int) -> int | None:
    """An inline roll stands in brackets among its asker's words, which are no part of the sum."""
    total = _EQUALS.search(line, first_dice)
    if not total or line[total.end() : total.end() + 1] != ")":
        return None
    depth = 0
    for at in range(total.end(), -1, -1):
        depth += (line[at] == ")") - (line[at] == "(")
        if not depth:
            return at if at < first_dice else None
    return None
