"""What looks like a roll and gave none, so that no roll is dropped in silence."""

import re
from collections.abc import Sequence

from parser.dice.linking import COMMAND, own_text
from parser.messages import Message, UnreadLine
from parser.patterns import when_needed

_UNREAD_ROLL = "looks like a roll, but its dice or total could not be read"
_LOST_EMBED = "a bot's answer is empty, so the export has lost its embed; JSON and HTML exports keep them"
# The letter comes first, with both its cases spelt out, so that a search can skip to it.
_DICE = r"(?-i:[dD])(?<![a-z.].)(?:\d{1,4}|%|(?<=\dd)f\b)"
_ANY_DICE = re.compile(_DICE, re.IGNORECASE)
# Dice with their faces or an outcome behind them, or with a number rolled before them.
_THROWN = when_needed(
    rf"{_DICE}(?:[\w!<>]{{0,12}}[ `*)\]:]{{0,4}}[(\[{{][ *~]{{0,4}}\d+(?:[*~]{{0,4}}[,)\]}}]| ?\+)"
    r"|[-+\d d!khl()`*/x]{0,40}(?:[=⇒→➔⟶]|[-=]>)[ *`(\[]{0,5}-?\d++(?!d\d| ?(?:max|min|avg|average)\b))"
    # A number that stands by itself soon after them.
    rf"|{_DICE}(?:[-+]\d++| [-+] \d++)*+[^\w\n,.(&/+-]{{1,8}}"
    r"(?:/?dice\] )?\d++(?=[*_`)\]]*+(?:$|\n| ?[.!(\[]))"
    rf"|\broll(?:ed|s)\b[^.!?\n]{{0,12}}?\b\d+\b[^.!?\n]{{0,16}}?{_DICE}"
    rf"|\brolled [^.!?\n]{{0,8}}?{_DICE}[^.!?\n]{{0,24}}?(?:\b(?:got|gets|for)|:)[ *an]{{1,6}}\d+\b",
    re.IGNORECASE,
)
_BOTS_OUTCOME = when_needed(r"⟵|\b(?:rolls?|rolled|result)\**:[ *`\[(]{0,6}\d|\brolled (?:an? )?\**\d", re.I)
_EXPRESSION = when_needed(rf"\d*{_DICE}\w*(?: ?[-+] ?\d\w*)*", re.IGNORECASE)
_BARE_NUMBER = when_needed(r"(?<![\w@#:.])\d{1,4}(?!\w| ?[a-zA-Z])")
_ASKS_A_BOT = re.compile(r"[!/.$][a-z]")


def missed_rolls(messages: Sequence[Message]) -> list[UnreadLine]:
    missed = []
    for at, message in enumerate(messages):
        if not message.speaker or message.channel == "tell" or message.deleted:
            continue
        if not message.text:
            before = messages[at - 1] if at else message
            if message.bot or (before.speaker != message.speaker and _ASKS_A_BOT.match(before.text)):
                missed.append(UnreadLine(message.line, _LOST_EMBED))
        elif _bot_missed(message) if message.bot else _player_missed(message):
            missed.append(UnreadLine(message.line, _UNREAD_ROLL))
    return missed


def _bot_missed(message: Message) -> bool:
    """One answer may hold several rolls, so each line that gave none is looked at."""
    if not message.rolls and _ANY_DICE.search(message.text):
        return _BARE_NUMBER().search(_EXPRESSION().sub("", message.text)) is not None
    spans, offset = [roll.span for roll in reversed(message.rolls)], 0
    for line in message.text.split("\n"):
        start, offset = offset, offset + len(line) + 1
        while spans and spans[-1][1] <= start:
            spans.pop()
        if (spans and spans[-1][0] < offset) or line.startswith(">"):
            continue
        thrown = _ANY_DICE.search(line) and _THROWN().search(line)
        if thrown or (not message.rolls and _BOTS_OUTCOME().search(line)):
            return True
    return False


def _player_missed(message: Message) -> bool:
    if message.rolls or not _ANY_DICE.search(message.text) or COMMAND.match(message.text):
        return False
    text = own_text(message)
    if not _THROWN().search(text):
        return False
    from parser.dice.hand import read_hand

    # What reads well and still gave no roll only repeats one.
    return not read_hand(text, message.speaker)
