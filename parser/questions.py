"""`!status` and `!cap JUTSU`: questions for the referee, which are never part of a fight."""

import re
from typing import Literal, NamedTuple

from parser.messages import Message

# Players wrap what they say out of character, and they will wrap these too.
_QUESTION = re.compile(
    r"[\s/(\[]{0,8}!(?:(status)|caps?(?:[ :]([^\n]{0,120}))?)[\s)\]?.]{0,8}", re.IGNORECASE
)
_WRAPPING = " \t()[]<>{}*~\"“”'?.:"


class TableQuestion(NamedTuple):
    about: Literal["status", "cap"]
    jutsu: str = ""


def read_question(text: str) -> TableQuestion | None:
    found = _QUESTION.fullmatch(text) if "!" in text[:9] else None
    if found is None:
        return None
    return TableQuestion("status") if found[1] else TableQuestion("cap", (found[2] or "").strip(_WRAPPING))


def is_question(message: Message) -> bool:
    """A move cannot be hidden by editing it into one."""
    return "!" in message.text and all(map(read_question, (message.text, *message.earlier)))
