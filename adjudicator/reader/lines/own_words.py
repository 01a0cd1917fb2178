"""Blanks out what is not the author's own words: rolls, requests to a bot, links and quotes."""

import re
from collections.abc import Sequence

import regex

from parser.messages import Message

# A line typed for a dice bot. Its numbers are in the bot's answer.
_COMMAND = regex.compile(
    r"^ {0,3}(?:[!/.?$](?:r|rr|roll) |[r&]?\d{0,3}d\d{1,3}\b).*+", regex.MULTILINE | regex.IGNORECASE
)
# Avrae answers double brackets, which may name a check or a save instead, and Rollem single ones.
_INLINE_REQUEST = regex.compile(
    r"\[\[(?:[cs]:|[^][\n]{0,40}?\b\d{0,3}d\d)(?:[^][\n]|\[[^][\n]{0,40}+\]){0,80}+\]\]"
    r"|\[\[?(?:[ (&]|s?#|\d{1,3} ?[-+#]){0,6}\d{0,3}d\d{1,3}(?:[kd][hl]?\d{1,2})?\b[^][\n]{0,80}+\]\]?",
    regex.IGNORECASE,
)
_MAY_ASK_A_BOT = re.compile(r"[dD]\d|[!/.?$][rR]|\[\[")
_A_WORD = re.compile(r"[^\W_]")
_LINK = regex.compile(r"(?:\[[^][\n]{0,80}+\]\(<?)?https?://\S++")
_QUOTED_LINE = regex.compile(r"^> (.*+)", regex.MULTILINE)
_QUOTED_REST = regex.compile(r"^>>> ", regex.MULTILINE)
_LINE = regex.compile(r".++")
_IN_QUOTES = regex.compile(r'["“]([^"“”\n]{8,}+|[^"“”\n\d]*+\d[^"“”\n]*+)["”]')
_REACH = 60
# Shorter than this, a repeat of one's own words is as likely a habitual tag.
_WHOLE_POST = 45


def own_words(messages: Sequence[Message], at: int) -> str | None:
    """The text at its full length, so that spans still fit. None if nothing is left to read."""
    message = messages[at]
    text = message.text
    if message.rolls and message.rolls[0].source == "bag":
        return None
    spans = [roll.span for roll in message.rolls] if message.rolls else []
    if not spans and _MAY_ASK_A_BOT.search(text):
        spans += [found.span() for found in (*_COMMAND.finditer(text), *_INLINE_REQUEST.finditer(text))]
    if "://" in text:
        spans += [found.span() for found in _LINK.finditer(text)]
    if "> " in text or '"' in text or "“" in text:
        spans += _quotes(message, messages[max(at - _REACH, 0) : at])
    if not spans:
        return text
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text if _A_WORD.search(text) else None


def _quotes(message: Message, before: Sequence[Message]) -> list[tuple[int, int]]:
    """Some set their own tag off as a quote, so a quote must head a reply or repeat an earlier post."""
    text, spans, head = message.text, [], 0
    for found in _QUOTED_LINE.finditer(text):
        if found.start() == head and text[found.end() :].strip():
            head = found.end() + 1
        if found.end() < head or _repeats(found[1].strip(), message, before):
            spans.append(found.span())
    if rest := _QUOTED_REST.search(text):
        spans += _quoted_rest(message, rest.end(), before)
    for found in _IN_QUOTES.finditer(text):
        words = found[1]
        if any(old.text.strip("/() ") == words.strip("/() ") or _holds_play(old, words) for old in before):
            spans.append(found.span())
    return spans


def _quoted_rest(message: Message, start: int, before: Sequence[Message]) -> list[tuple[int, int]]:
    """`>>> ` quotes all that follows. Some write their own posts so, and some answer below the quote."""
    earlier = [
        old.text.partition(">>> ")[0] if old.speaker == message.speaker else old.text for old in before
    ]
    sources = " ".join(earlier).replace("*", "").replace("_", "")
    lines = list(_LINE.finditer(message.text, start))
    words = [line[0].replace("*", "").replace("_", "").strip() for line in lines]
    repeated = [at for at, said in enumerate(words) if len(said) > 3 and said in sources]
    if not repeated or (repeated[0] > 1 and len(words[repeated[0]]) <= _WHOLE_POST):
        return []
    # One line may stand above the quote, to say whose it is. An emote there is the author's.
    first = repeated[0] if "*" in lines[0][0].replace("**", "") else 0
    own_tag = first > 0 and len(repeated) == 1 and words[first].startswith(("[", "("))
    return [] if own_tag else [(lines[first].start() - (0 if first else 4), lines[repeated[-1]].end())]


def _holds_play(old: Message, words: str) -> bool:
    return ("*" in words or "[" in words) and words in old.text


def _repeats(words: str, message: Message, before: Sequence[Message]) -> bool:
    sources = [old for old in before if words in old.text]
    habit = any(old.speaker == message.speaker and f"> {words}" in old.text for old in sources)
    return bool(sources) and (len(words) > _WHOLE_POST or not habit)
