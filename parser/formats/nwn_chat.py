"""One line of the NWN chat window: who spoke, on which channel, or whether it was the game itself."""

import re
from functools import lru_cache

from parser.dice.bags import starts_roll
from parser.formats.tells import may_be_private, teller, with_usual_tag
from parser.messages import Channel
from parser.patterns import when_needed

LONGEST_NAME = 100
CHANNELS: dict[str, Channel] = {
    "talk": "talk",
    "party": "party",
    "whisper": "whisper",
    "shout": "shout",
    "tell": "tell",
    "servertell": "tell",
    "dm": "dm",
}
TAG = rf"\[({'|'.join(CHANNELS)})\]"
_TAG = re.compile(TAG, re.IGNORECASE)

_COLOUR = re.compile(r"<[cC](...|[^\x00-\x7f]|[^\x00-\x7f].|.[^\x00-\x7f])>|</[cC]>", re.DOTALL)
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9 :'!-]{2}")

# What stands before the first colon of the game's own lines.
_GAME_HEADING = re.compile(
    r"(?:(?:acquired|lost) (?:item|gold)|experience points (?:gained|lost)|loading screen|messages? for"
    r"|save|spell resist|off hand|(?:sneak|death) attack.*|attack of opportunity|(?:improved )?expertise"
    r"|(?:improved )?(?:power attack|knockdown|disarm)|flurry of blows|rapid shot|(?:great )?cleave"
    r"|called shot|server(?: message)?|system|warning|error|notice|area|entering|journal(?: updated)?"
    r"|estimated reset time|heal power|(?:current )?(?:server|game) time|\[[^\]]* skill\])$",
    re.IGNORECASE,
)
# A sentence that happens to hold a colon.
_GAME_SENTENCE = re.compile(
    r"^(?:[Yy]ou (?:are|have|were|can|cannot|do|gain|lose|receive|looted|feel)|Your (?=[a-z])|Welcome to)\b"
    r"| (?:damages|attacks|attempts|casts|uses|killed|has looted|from class|acquired)\b"
    r"|[a-z]{4}[.!] \S+ \S+ |! \| | - from$"
)
_ANNOUNCEMENT = when_needed(
    r".{1,80} has (?:joined|left) (?:the party|as a (?:player|game master))\.*"
    r"|server (?:restart|reset) in .{1,40}",
    re.IGNORECASE,
)
# What follows `Name : ` in the game's own combat.
_GAME_COMBAT = re.compile(
    r"healed \d|damage (?:immunity|resistance|reduction) absorbs|initiative roll :|immune to "
    r"|spell (?:level absorption|resistance)|[^:*]{1,80} : \*[^*]{1,40}\*(?: :|$)",
    re.IGNORECASE,
)


def strip_colour(text: str) -> str:
    """Text without its colour codes. `<claw>` has the shape of one, so a word needs a closing tag."""
    if "<" not in text:
        return text
    closed = max(text.rfind("</c>"), text.rfind("</C>"))
    return _COLOUR.sub(lambda m: m[0] if m[1] and m.start() > closed and _WORD.fullmatch(m[1]) else "", text)


def split_chat(body: str) -> tuple[str | None, Channel, str]:
    """The speaker, channel and text of a line. A Tell's text is for pairing only; callers must drop it."""
    if private := may_be_private(body):
        body = with_usual_tag(body)
    tagged = _split_tagged(body) if "[" in body else None
    if private and not (tagged and tagged[1] == "tell") and (sender := teller(body)) is not None:
        return sender or None, "tell", body
    if tagged:
        return tagged
    name, colon, text = body.partition(": ")
    if not colon:
        if not body.endswith(":"):
            return None, "system", body
        name = body[:-1]
    speaker = _speaker(name) if len(name) <= LONGEST_NAME else None
    if not speaker or (name[-1] == " " and _GAME_COMBAT.match(text)) or _is_private_roll(name, body):
        return None, "system", body
    return speaker, "talk", text


def is_announcement(line: str) -> bool:
    """Whether a line with no speaker is one of the game's commonest notices."""
    return _ANNOUNCEMENT().fullmatch(line) is not None


def tidy_name(name: str) -> str:
    return " ".join(name.split())


def _split_tagged(body: str) -> tuple[str | None, Channel, str] | None:
    tag = _TAG.search(body, 0, LONGEST_NAME + 60)
    if not tag:
        return None
    channel = CHANNELS.get(tag[1].lower(), "tell")
    before, text = body[: tag.start()].rstrip(), body[tag.end() :]
    if before.endswith(":") and not (": " in before and "*" in before):
        return tidy_name(before[:-1]) or None, channel, text.lstrip()
    if before and text.startswith(":") and ": " not in before:
        return tidy_name(before), channel, text[1:].lstrip()
    # Servers word private messages in their own ways, and none of them may be shown.
    return (None, "tell", body) if channel == "tell" else None


@lru_cache(maxsize=4096)
def _speaker(name: str) -> str | None:
    name = tidy_name(name)
    return None if _GAME_HEADING.match(name) or _GAME_SENTENCE.search(name) else name


@lru_cache(maxsize=4096)
def _mentions_dice(name: str) -> bool:
    lowered = name.lower()
    return "roll" in lowered or " = d" in lowered


def _is_private_roll(name: str, body: str) -> bool:
    return _mentions_dice(name) and starts_roll(body, len(name))
