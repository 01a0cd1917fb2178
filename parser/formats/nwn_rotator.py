"""NWN Log Rotator's HTML archives: a client log with coloured spans and a clock of minutes."""

import html
import re

from parser.formats.clock import Stamp, read_stamp, set_times
from parser.formats.drafts import Transcript
from parser.formats.nwn import LineReader
from parser.limits import MAX_MESSAGE_CHARS, message_too_long

_ENTRY = re.compile(r"""<span class=["']?timestamp["']?>\s{0,9}\[?([^<\]]{0,60})\]?\s{0,9}</span>""", re.I)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# The rotator does not escape chat, so `<Moon Step>` is text and only its own tags are markup.
_OWN_TAG = re.compile(r"</?(?:span|body|html|div|font)(?: [^<>]{0,200})?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_TELL = re.compile(r"""class=["']?tells""", re.IGNORECASE)


def read(text: str) -> Transcript:
    reader = LineReader()
    stamps: list[Stamp | None] = []
    pieces = _ENTRY.split(text)
    for position, (time, entry) in enumerate(zip(pieces[1::2], pieces[2::2], strict=True), 1):
        chat = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _OWN_TAG.sub("", _BREAK.sub("\n", entry)))
        if len(chat) > MAX_MESSAGE_CHARS + 500:
            raise message_too_long(position)
        first, *more = chat.strip().split("\n")
        reader.line = position - 1
        reader.feed(f"[CHAT WINDOW TEXT] {first}")
        if len(reader.drafts) > len(stamps):
            stamps.append(read_stamp(time))
            if _TELL.search(entry):
                reader.drafts[-1].channel, reader.drafts[-1].text = "tell", ""
        for line in more:
            reader.line = position - 1
            reader.feed(line)
        stamps += stamps[-1:] * (len(reader.drafts) - len(stamps))
    set_times(reader.drafts, stamps)
    return Transcript(reader.drafts, reader.unread)
