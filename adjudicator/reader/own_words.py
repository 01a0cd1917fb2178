"""Blanks out what is not the author's own words: rolls, requests to a bot, links and quotes."""

from collections.abc import Sequence

import regex

from parser.messages import Message

# A line typed for a dice bot. Its numbers are in the bot's answer.
_COMMAND = regex.compile(
    r"^ {0,3}(?:[!/.?$](?:r|rr|roll) |[r&]?\d{0,3}d\d{1,3}\b).*+", regex.MULTILINE | regex.IGNORECASE
)
_INLINE_REQUEST = regex.compile(r"\[\[? ?\d{0,3}d\d{1,3}\b[^][\n]{0,80}+\]\]?")
_LINK = regex.compile(r"(?:\[[^][\n]{0,80}+\]\(<?)?https?://\S++")
_QUOTED_LINE = regex.compile(r"^(?:>|>>>) (.*+)", regex.MULTILINE)
_IN_QUOTES = regex.compile(r'["“]([^"“”\n]{8,}+)["”]')
_REACH = 60
# Shorter than this, a repeat of one's own words is as likely a habitual tag.
_WHOLE_POST = 45


def own_words(messages: Sequence[Message], at: int) -> str | None:
    """The text at its full length, so that spans still fit. None if nothing is left to read."""
    message = messages[at]
    text = message.text
    if message.rolls and message.rolls[0].source == "bag":
        return None
    spans = [roll.span for roll in message.rolls]
    if "d" in text and not spans:
        spans += [found.span() for pattern in (_COMMAND, _INLINE_REQUEST) for found in pattern.finditer(text)]
    if "://" in text:
        spans += [found.span() for found in _LINK.finditer(text)]
    if "> " in text or '"' in text or "“" in text:
        spans += _quotes(message, messages[max(at - _REACH, 0) : at])
    if not spans:
        return text
    letters = list(text)
    for start, end in spans:
        letters[start:end] = " " * (end - start)
    return "".join(letters) if any(map(str.isalnum, letters)) else None


def _quotes(message: Message, before: Sequence[Message]) -> list[tuple[int, int]]:
    """Some set their own tag off as a quote, so a quote must head a reply or repeat an earlier post."""
    text, spans, head = message.text, [], 0
    for found in _QUOTED_LINE.finditer(text):
        if found.start() == head and text[found.end() :].strip():
            head = found.end() + 1
        if found.end() < head or _repeats(found[1].strip(), message, before):
            spans.append(found.span())
    for found in _IN_QUOTES.finditer(text):
        words = found[1]
        if any(old.text.strip("/() ") == words.strip("/() ") or _holds_play(old, words) for old in before):
            spans.append(found.span())
    return spans


def _holds_play(old: Message, words: str) -> bool:
    return ("*" in words or "[" in words) and words in old.text


def _repeats(words: str, message: Message, before: Sequence[Message]) -> bool:
    sources = [old for old in before if words in old.text]
    habit = any(old.speaker == message.speaker and f"> {words}" in old.text for old in sources)
    return bool(sources) and (len(words) > _WHOLE_POST or not habit)
