"""Avrae: `!r`, `!rr`, and the sheet rolls that it puts in embeds."""

import re

from parser.dice.stats import stat_of_check, stat_of_labels
from parser.dice.sums import ROLLED, read_sum
from parser.messages import Roll

_ROLLED = re.compile(ROLLED, re.IGNORECASE)
_MENTION = re.compile(r"@(.{1,100}?)(?:\s*(?::game_die:|🎲)|\s\s\?\??|\s*$)|(<@!?\d{1,24}>)", re.IGNORECASE)
_TOTAL = re.compile(r"\**total\**:\**\s*`?(-?\d{1,12})", re.IGNORECASE)
_EQUALS = re.compile(r" = [`*]{0,3}(-?\d{1,12})(?:\.\d+)?[`*]{0,3}")
_ITERATIONS = re.compile(r"(?:(.{1,200}): )?rolling \d+ iterations", re.IGNORECASE)
_SHEET_TITLE = re.compile(
    r"\**(.{1,80}?) (?:makes an? (.{1,40}?) (?:check|save|saving throw)"
    r"|(?:attacks with|casts|uses) (?:an? )?(.{1,80}?)|rolls (?:for )?(initiative))!\**$",
    re.IGNORECASE,
)


def read_avrae(text: str) -> list[Roll]:
    """Every roll in the text, which holds several answers when they were pasted without their headers."""
    if not _ROLLED.search(text):
        return []
    rolls = []
    lines = text.split("\n")
    roller: str | None = None
    stat: str | None = None
    title, offset = "", 0
    for index, line in enumerate(lines):
        start, offset = offset, offset + len(line) + 1
        if line.startswith(("@", "<@")) and (mention := _MENTION.match(line)):
            roller, stat, title = mention[1] or mention[2], None, ""
            line, start = line[mention.end() :], start + mention.end()
        if line.startswith(">"):
            continue
        if not (first := _ROLLED.search(line)):
            if heading := _ITERATIONS.match(line):
                title = heading[1] or ""
            elif line.rstrip("*").endswith("!") and (sheet := _SHEET_TITLE.match(line)):
                roller, title = sheet[1], sheet[3] or sheet[4] or ""
                stat = stat_of_check(sheet[2]) if sheet[2] else None
            continue
        comment, expression = _split_comment(line, first.start())
        following = lines[index + 1] if index + 1 < len(lines) else ""
        if total := _TOTAL.match(following):
            end = offset + total.end()
        elif total := _EQUALS.search(expression) or _TOTAL.search(expression):
            expression, end = expression[: total.start()], start + len(line)
        else:
            continue
        parts = read_sum(expression)
        if not parts.dice:
            continue
        label = ": ".join(part for part in (title, comment) if part and part.lower() != "result")
        rolls.append(
            Roll(
                roller,
                tuple(parts.dice),
                int(total[1]),
                "bot",
                stat or stat_of_labels(label, parts.terms),
                None,
                tuple(parts.terms),
                label,
                (start, end),
            )
        )
    return rolls


def _split_comment(line: str, first_dice: int) -> tuple[str, str]:
    """A comment may hold colons of its own, as in `Katon: Fireball: 1d20 (4)`."""
    colon = line.rfind(":", 0, first_dice)
    if line.rfind("[", 0, max(colon, 0)) > line.rfind("]", 0, max(colon, 0)):
        colon = line.rfind(":", 0, line.rfind("[", 0, colon))
    return line[: max(colon, 0)].strip("* "), line[colon + 1 :].lstrip("* ")
