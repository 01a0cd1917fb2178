"""Text selected in the Discord app and pasted."""

import re
from collections import deque

from parser.formats.clock import Stamp, read_stamp, set_times
from parser.formats.discord import merge_proxies
from parser.formats.discord_noise import BADGES, add_pasted_lines, is_noise, split_name
from parser.formats.drafts import Draft, Keys, Transcript, numbered_lines
from parser.formats.forum import strip_forum_markup
from parser.messages import UnreadLine

_LONGEST_HEADER = 260
# Saving in a narrow encoding turns the long dash into one of the others.
_DASH = re.compile(r"(?:^|\s)(?:[—–?-]|--)\s|—")
_GLUED = re.compile(r"(.{1,80}?)((?:Today|Yesterday) at \d\d?:\d\d(?:\s[AP]M)?)")
_BARE_TIME = re.compile(r"\[([^\]]{4,14})\](.*)")
_COMMAND = re.compile(r"@?(.{1,80}?)\s+used\s+/?[\w -]{1,32}")
_UNQUOTABLE = ("click to see", "original message was deleted", "message could not be loaded")
_REPLY_REACH = 200


def read_header(line: str) -> tuple[str, Stamp] | None:
    """The name and time of `Name — time`. The name is empty when it stands on the lines above."""
    if len(line) > _LONGEST_HEADER:
        return None
    for dash in _DASH.finditer(line):
        if stamp := read_stamp(line[dash.end() :]):
            name = line[: dash.start()].strip()
            # `back soon - 5:45` is chat. Only the app's own dash is trusted with so short a time.
            if "—" in dash[0] or not name or stamp[2:] != (None, None, None) or line[-1] in "Mm":
                return name, stamp
    if " at " in line and (glued := _GLUED.fullmatch(line)) and not glued[1].endswith(" "):
        stamp = read_stamp(glued[2])
        return (glued[1], stamp) if stamp else None
    return None


class _Reader:
    """A header's extra lines (name, badge, reply quote) come before it, so lines wait until the next one."""

    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.stamps: list[Stamp | None] = []
        self.unread: list[UnreadLine] = []
        self._waiting: list[tuple[int, str]] = []
        self._keys = Keys()
        # Recent messages and how each begins, for matching reply quotes.
        self._quotable: deque[tuple[Draft, str]] = deque(maxlen=_REPLY_REACH)

    def feed(self, number: int, line: str) -> None:
        bare = line.strip()
        if header := read_header(bare):
            self._header(number, *header)
        elif not self._follow_up(number, bare):
            self._waiting.append((number, line.rstrip()))

    def close(self) -> None:
        """Give the waiting lines to the message that they follow."""
        waiting, self._waiting = self._waiting, []
        if not self.drafts:
            lost = [number for number, line in waiting if line.strip() and not is_noise(line)]
            self.unread += [UnreadLine(number, "before the first name and time") for number in lost]
            return
        draft = self.drafts[-1]
        add_pasted_lines(draft, [line for _, line in waiting])
        first_line = draft.text.partition("\n")[0]
        draft.key = self._keys.of_text(f"{draft.speaker}\n{first_line}")
        self._quotable.append((draft, _letters(draft.text)))

    def _header(self, number: int, name: str, stamp: Stamp) -> None:
        name, app = split_name(name)
        while not name and self._waiting:
            number, line = self._waiting.pop()
            name, badge = split_name(line.strip())
            app |= badge
        draft = Draft(number, name or "Unknown", "", app=app)
        quote = self._take_quote(draft)
        self.close()
        if quote and (quoted := self._quoted(*quote)):
            draft.reply_to = quoted.key
        self.drafts.append(draft)
        self.stamps.append(stamp)

    def _follow_up(self, number: int, line: str) -> bool:
        if line == "]" and len(self._waiting) > 1 and self._waiting[-2][1].strip() == "[":
            # Some browsers put the brackets on lines of their own.
            if not read_stamp(self._waiting[-1][1]):
                return False
            line = f"[{self._waiting.pop()[1].strip()}]"
            number = self._waiting.pop()[0]
        bare = _BARE_TIME.match(line)
        stamp = read_stamp(bare[1]) if bare and ":" in bare[1] else None
        if not bare or not stamp or not self.drafts:
            return False
        self.close()
        previous = self.drafts[-1]
        self.drafts.append(Draft(number, previous.speaker, "", app=previous.app))
        self.stamps.append(stamp)
        if bare[2] and not read_stamp(bare[2]):
            self._waiting.append((number, bare[2].strip()))
        return True

    def _take_quote(self, draft: Draft) -> tuple[str, str] | None:
        """Remove what the app shows above a reply or a command's answer; give the quote's author and text."""
        waiting = self._waiting
        while waiting and not waiting[-1][1].strip():
            waiting.pop()
        tail = [line.strip() for _, line in waiting[-3:]]
        if not tail:
            return None
        for size in (3, 2, 1) if draft.app else ():
            command = _COMMAND.fullmatch(" ".join(tail[-size:]))
            whole = size == 1 and "/" in tail[-1]
            if command and (whole or (size > 1 and tail[-size:][1:2] == ["used"])):
                draft.asked_by = command[1]
                del waiting[-size:]
                return None
        if tail[-1].lower().startswith(_UNQUOTABLE[1:]):
            waiting.pop()
            return None
        size = 3 if len(tail) == 3 and tail[1] in BADGES else 2
        if len(tail) < size or (len(waiting) == size and self.drafts):
            return None
        named, text = tail[-size], tail[-1]
        author = split_name(named.removeprefix("@"))[0]
        if not self._is_quote(author, text, named.startswith("@"), size):
            return None
        del waiting[-size:]
        if waiting and waiting[-1][1].strip() in BADGES:
            waiting.pop()
        draft.asked_by = author
        return author, text

    def _is_quote(self, author: str, text: str, mentioned: bool, size: int) -> bool:
        if not author or len(author) > 80:
            return False
        if text.lower().startswith(_UNQUOTABLE) or self._quoted(author, text):
            return True
        if self.drafts and self.drafts[-1].speaker == author:
            said = _letters(" ".join(line for _, line in self._waiting[:-size][:200]))
            if _letters(text) and _letters(text)[:40] in said:
                return True
        # A quote of something said before the paste begins. A bot's `@Name` starts a roll instead.
        after_bot = bool(self.drafts and self.drafts[-1].app)
        return mentioned and (not self.drafts or not (after_bot or self._has_spoken(author)))

    def _has_spoken(self, author: str) -> bool:
        return any(draft.speaker == author for draft in self.drafts[-_REPLY_REACH:])

    def _quoted(self, author: str, text: str) -> Draft | None:
        start = _letters(text.removesuffix("(edited)"))[:40]
        if start:
            for draft, letters in reversed(self._quotable):
                if draft.speaker == author and start in letters:
                    return draft
        return None


_NOT_LETTERS = re.compile(r"[\W_]+")


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text[:2000])


def read(text: str) -> Transcript:
    reader = _Reader()
    for number, line in numbered_lines(strip_forum_markup(text)):
        reader.feed(number, line)
    reader.close()
    set_times(reader.drafts, reader.stamps)
    return Transcript(merge_proxies(reader.drafts), reader.unread)
