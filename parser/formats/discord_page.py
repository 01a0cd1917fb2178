"""Text selected in a browser that shows DiscordChatExporter's HTML. It is a paste with other headers."""

import re

from parser.formats import discord_paste
from parser.formats.clock import Stamp, read_stamp
from parser.formats.drafts import Transcript
from parser.formats.locales import looks_dated, read_dates

_ENDS_IN_A_TIME = re.compile(r"\d[:.]\d\d(?: ?[^\d\s]{1,5}){0,2}$")
# A browser may put the date on the line of the name, with or without a space.
_DATE_START = re.compile(r"(?:\d{4}|\d\d?)(?:[./-] ?\d\d?[./-]|-[^\W\d]{3,5}\.?-)")
_NOT_A_NAME = re.compile(r": |[*\[(]$|^[*\[(]|\b(?:at|on|from|until|since|after|before|and)$", re.IGNORECASE)
# The time beside a message that follows another by the same author.
_SHORT_TIME = re.compile(r"(?m)^[ \t]*(\d\d?:\d\d(?: [AP]M)?)[ \t]*$")
_FOOTER = re.compile(r"(?m)^[ \t]*(?:Exported [\d,. ]{1,12} message\(s\)|Timezone: UTC\S{0,8})[ \t]*$")


def read_header(line: str) -> tuple[str, Stamp] | None:
    """The name is empty when it stands on the lines above."""
    if len(line) > 120 or not _ENDS_IN_A_TIME.search(line):
        return None
    if not (start := _DATE_START.search(line)):
        stamp = read_stamp(line)
        return ("", stamp) if stamp and stamp.names_day else None
    name, date = line[: start.start()].strip(), line[start.start() :]
    if _NOT_A_NAME.search(name) or not looks_dated(date):
        return None
    stamp = read_stamp(date) or read_dates([date])[0]
    return (name, stamp) if stamp else None


def read(text: str) -> Transcript:
    return discord_paste.read(_SHORT_TIME.sub(r"[\1]", _FOOTER.sub("", text)), read_header)
