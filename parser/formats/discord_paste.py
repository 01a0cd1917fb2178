"""Text selected in the Discord app and pasted."""

import re
from collections.abc import Callable

from parser.formats.clock import Stamp, read_stamp, set_times
from parser.formats.discord import doubt_missing_badges, merge_proxies
from parser.formats.discord_noise import add_pasted_lines, is_noise, split_name
from parser.formats.discord_replies import Replies
from parser.formats.drafts import Draft, Keys, Transcript, numbered_lines
from parser.formats.forum import strip_forum_markup
from parser.messages import UnreadLine

_LONGEST_HEADER = 260
# Saving in a narrow encoding turns the long dash into one of the others.
_DASH = re.compile(r"(?:^|\s)(?:[—–?-]|--)\s|—")
_ENDS_LIKE_A_TIME = re.compile(r"\d")
_ANY_DASH = re.compile(r"[—–?-]")
_GLUED = re.compile(r"(.{1,80}?)((?:Today|Yesterday) at \d\d?:\d\d(?:\s[AP]M)?)")
_BARE_TIME = re.compile(r"\[([^\]]{4,14})\](.*)")


def read_header(line: str) -> tuple[str, Stamp] | None:
    """The name and time of `Name — time`. The name is empty when it stands on the lines above."""
    if len(line) > _LONGEST_HEADER or not _ENDS_LIKE_A_TIME.search(line, len(line) - 8):
        return None
    for dash in _DASH.finditer(line) if _ANY_DASH.search(line) else ():
        if stamp := read_stamp(line[dash.end() :]):
            name = line[: dash.start()].strip()
            # `back soon - 5:45` is chat. Only the app's own dash is trusted with so short a time.
            trusted = ("—" in dash[0] or not name) and ":" in line[dash.end() :]
            if trusted or stamp.names_day or line[-1] in "Mm":
                return name, stamp
    if " at " in line and (glued := _GLUED.fullmatch(line)) and not glued[1].endswith(" "):
        stamp = read_stamp(glued[2])
        return (glued[1], stamp) if stamp else None
    return None


class _Reader:
    """A header's extra lines (name, badge, reply quote) come before it, so lines wait until the next one."""

    def __init__(self, header_of: Callable[[str], tuple[str, Stamp] | None]) -> None:
        self._header_of = header_of
        self.drafts: list[Draft] = []
        self.stamps: list[Stamp | None] = []
        self.unread: list[UnreadLine] = []
        self._waiting: list[str] = []
        self._keys = Keys()
        self._replies = Replies()

    def feed(self, number: int, line: str) -> None:
        bare = line.strip()
        if header := self._header_of(bare):
            self._header(number, *header)
        elif not (bare.startswith(("[", "]")) and self._follow_up(number, bare)):
            self._waiting.append(line.rstrip())

    def close(self) -> None:
        """Give the waiting lines to the message that they follow."""
        waiting, self._waiting = self._waiting, []
        if not self.drafts:
            lost = [number for number, line in enumerate(waiting, 1) if line and not is_noise(line)]
            self.unread += [UnreadLine(number, "before the first name and time") for number in lost]
            return
        draft = self.drafts[-1]
        self._replies.take_from_start(waiting, draft)
        self._replies.take_proxy_quotes(waiting)
        add_pasted_lines(draft, waiting)
        self._replies.remember(draft)

    def _header(self, number: int, name: str, stamp: Stamp) -> None:
        name, app = split_name(name)
        while not name and self._waiting:
            name, badge = split_name(self._waiting.pop().strip())
            number, app = number - 1, app or badge
        draft = Draft(number, name or "Unknown", "", app=app)
        self._replies.take_from_end(self._waiting, self.drafts[-1] if self.drafts else None, draft)
        self._start(draft, stamp)

    def _follow_up(self, number: int, line: str) -> bool:
        # Some browsers put the brackets on lines of their own.
        split = line == "]" and len(self._waiting) > 1 and self._waiting[-2].strip() == "["
        bare = _BARE_TIME.match(f"[{self._waiting[-1].strip()}]" if split else line)
        stamp = read_stamp(bare[1]) if bare and ":" in bare[1] else None
        if not bare or not stamp or not self.drafts:
            return False
        if split:
            del self._waiting[-2:]
        previous = self.drafts[-1]
        self._start(
            Draft(number - 2 if split else number, previous.speaker, "", app=previous.app), stamp, True
        )
        if bare[2] and not read_stamp(bare[2]):
            self._waiting.append(bare[2].strip())
        return True

    def _start(self, draft: Draft, stamp: Stamp, follows: bool = False) -> None:
        self.close()
        # The date is left out of the key, since tomorrow the app will call it `Yesterday`.
        draft.key = self._keys.of_text(f"{draft.speaker}\n{stamp.seconds}")
        # In a header, a time with no date is today's.
        self.stamps.append(stamp._replace(days_ago=0) if not follows and not stamp.names_day else stamp)
        self.drafts.append(draft)


def read(text: str, header_of: Callable[[str], tuple[str, Stamp] | None] = read_header) -> Transcript:
    reader = _Reader(header_of)
    for number, line in numbered_lines(strip_forum_markup(text)):
        reader.feed(number, line)
    reader.close()
    set_times(reader.drafts, reader.stamps)
    doubt_missing_badges(reader.drafts)
    return Transcript(merge_proxies(reader.drafts), reader.unread)
