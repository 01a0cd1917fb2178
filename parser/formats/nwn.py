"""The Neverwinter Nights client log, of 1.69 and Enhanced Edition."""

import re
from collections import deque

from msgspec import Struct

from parser.dice.bags import read_bag
from parser.formats.drafts import Draft, Keys, Transcript, numbered_lines
from parser.formats.forum import strip_forum_markup
from parser.formats.nwn_chat import CHANNELS, TAG, split_chat, strip_colour, tidy_name
from parser.formats.nwn_clock import Clock
from parser.messages import Message, UnreadLine
from parser.patterns import when_needed

_STAMP = r"\[([a-z]{3} [a-z]{3} +\d\d? \d\d:\d\d:\d\d)\]"
_WINDOW_LINE = re.compile(rf"[ \t>]*(?:\[chat window text\] ?(?:{_STAMP})?|{_STAMP}) ?", re.IGNORECASE)
_CHAT_LINE = when_needed(rf"(?:\[([^\]]{{1,60}})\] )?(.{{1,100}}?): {TAG}", re.IGNORECASE)
_ECHO = when_needed(rf"{TAG} ", re.IGNORECASE)
_BROKEN_COLOUR = r"<c(?:\n..|.\n.|..\n)>(.*)"
_NOISE = when_needed(
    r"\s*(?:nwsync|error:|warning:|\*\*\* ?[a-z]{12}|-{10}|messages for:|\[?(?:game|gog|steam|galaxy)[]:]"
    r"|[IWED] \[\d|cexo|network:|connect(?:ing|ed|ion) (?:to|attempt)|disconnect(?:ed|ing) from"
    r"|(?:our|your) (?:public |local )?(?:identity|cd ?key)|server identity"
    r"|loading module|using (?:opengl|key))"
    r"|.*?(?:\b\d{1,3}(?:\.\d{1,3}){3}\b|\bcd ?key\b|public (?:key|identity)|identity (?:is|as)\b"
    r"|cryptographic|local port|[a-z]::[a-z]|\b0x[0-9a-f]{4}|\w\.(?:2da|mdl|hak|tlk|ini|dll|tga|dds)\b"
    r"|\b[0-9a-f]{32}|\b[a-z0-9+/]{42,43}=|\[[0-9a-f]*:[0-9a-f:]+\]:\d)",
    re.IGNORECASE,
)
# Copies and duplicates follow at once, but other lines of the same second can come between.
_PAIRING_REACH = 6
_PAIRING_SECONDS = 2


class _Seen(Struct, gc=False):
    """A recent line, and which of its repeats have already been dropped."""

    draft: Draft
    body: str
    # Its text as first read, a Tell's included.
    text: str
    copied: bool = False
    echoed: bool = False
    duplicated: bool = False


class LineReader:
    """Reads a client log a line at a time, so that a file can be followed while the game writes it.

    Call `feed` with each decoded line, and `take` for the messages so far. They have no rolls
    until `parser.reading.attach_rolls` has seen them.
    """

    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.unread: list[UnreadLine] = []
        # Names that a channel tag or a copy has proved to be a speaker's.
        self.proven: set[str] = set()
        # The lines of Talk messages that had a copy.
        self.copied_talk: list[int] = []
        # The number of the last line fed.
        self.line = 0
        self._clock = Clock()
        self._stamp = ""
        # How the last stamped line began. Many share a second, and need no second look.
        self._prefix = "\n"
        self._keys = Keys()
        self._recent: deque[_Seen] = deque(maxlen=_PAIRING_REACH)
        # Where an unprefixed line belongs: a draft, or nowhere after noise.
        self._open: Draft | None = None
        self._in_repeat = False

    def feed(self, line: str) -> None:
        self.line += 1
        line = strip_colour(line.rstrip("\r\n"))
        if line.startswith(self._prefix):
            self._window_line(line.removeprefix(self._prefix).rstrip())
        elif window := _WINDOW_LINE.match(line):
            stamp = window[1] or window[2]
            if stamp and stamp != self._stamp:
                self._stamp = stamp
                self._clock.advance(stamp)
                self._prefix = window[0] if window[0].endswith("] ") else "\n"
            self._window_line(line[window.end() :].rstrip())
        elif not line or line.isspace():
            return
        elif "[" in line and (chat := _CHAT_LINE().match(line)):
            self._chat_line(chat, line[chat.end() :].strip())
        else:
            self._loose_line(line.rstrip())

    def take(self, *, finished: bool = False) -> list[Message]:
        """The messages not yet taken. The newest may still grow, so it is held back until `finished`."""
        count = len(self.drafts) if finished else max(len(self.drafts) - 1, 0)
        ready, self.drafts = self.drafts[:count], self.drafts[count:]
        return [draft.message() for draft in ready]

    def _window_line(self, body: str) -> None:
        if "[" in body and (echo := _ECHO().match(body)) and self._pair_echo(body[echo.end() :]):
            self._in_repeat = True
            return
        speaker, channel, text = split_chat(body)
        if speaker:
            if channel != "talk":
                self.proven.add(speaker)
            if self._pair_duplicate(speaker, channel == "dm", body, text):
                self._in_repeat = True
                return
        self._start(Draft(self.line, speaker, text, channel, self._clock.now), body)

    def _chat_line(self, chat: re.Match[str], text: str) -> None:
        """A line of the second log option: usually a copy, but all there is when only that option is on."""
        account, speaker, channel = chat[1], tidy_name(chat[2]), CHANNELS.get(chat[3].lower(), "tell")
        self.proven.add(speaker)
        seen = self._original(speaker, text, chat[3])
        if seen is None:
            body = f"{speaker}: [{chat[3]}] {text}"
            if self._pair_duplicate(speaker, channel == "dm", body, text):
                self._in_repeat = True
                return
            self._start(Draft(self.line, speaker, text, channel, self._clock.now, account=account), body)
            self._recent[-1].copied = True
            return
        seen.copied = self._in_repeat = True
        draft = seen.draft
        draft.account = account
        if channel == "tell":
            draft.channel, draft.text = "tell", ""
        elif channel == "talk" and draft.channel in ("talk", "system"):
            self.copied_talk.append(draft.line)
            if draft.speaker != speaker:
                # The copy's tag shows where a name with a colon ends.
                _, newline, more = draft.text.partition("\n")
                draft.speaker, draft.channel, draft.text = speaker, "talk", text + newline + more

    def _loose_line(self, line: str) -> None:
        if _NOISE().match(line):
            self.unread.append(UnreadLine(self.line, "engine noise"))
            self._open, self._in_repeat = None, False
        elif self._in_repeat and any(line.strip() in seen.draft.text for seen in self._recent):
            return
        elif self._open:
            self._open.add_line(line)
        else:
            self.unread.append(UnreadLine(self.line, "not a chat line"))

    def _start(self, draft: Draft, body: str) -> None:
        self._recent.append(_Seen(draft, body, draft.text))
        if draft.channel == "tell":
            # Not even a hash of a Tell leaves the reader.
            draft.text, body = "", draft.speaker or ""
        draft.key = self._keys.of_text(self._stamp + body)
        self.drafts.append(draft)
        self._open, self._in_repeat = draft, False

    def _original(self, speaker: str, text: str, tag: str) -> _Seen | None:
        """The chat-window line that a copy repeats."""
        forms = _squeeze(f"{speaker}:{text}"), _squeeze(f"{speaker}:[{tag}]{text}")
        for seen in reversed(self._recent):
            if not seen.copied and _squeeze(seen.body) in forms:
                return seen
        return None

    def _pair_echo(self, echoed: str) -> bool:
        echoed = _squeeze(echoed)
        for seen in reversed(self._recent):
            name = seen.draft.speaker
            if name and not seen.echoed and echoed in (_squeeze(name + gap + seen.text) for gap in ("", ":")):
                seen.echoed = True
                return True
        return False

    def _pair_duplicate(self, speaker: str, to_dm: bool, body: str, text: str) -> bool:
        """Whether this is the second showing of a roll in a DM's client. The two are never written alike."""
        for seen in self._recent:
            if seen.text != text or seen.duplicated or seen.draft.speaker != speaker or seen.body == body:
                continue
            first = seen.draft
            marked = to_dm or first.channel == "dm" or " : " in body or " : " in seen.body
            late = (self._clock.now or 0) - (first.time or 0) > _PAIRING_SECONDS
            if marked and not late and first.channel != "tell" and read_bag(text, speaker):
                seen.duplicated = True
                if first.channel == "dm" and not to_dm:
                    first.channel = "talk"
                # The duplicate may have a copy of its own, which must find it.
                self._recent.append(_Seen(first, body, text, duplicated=True))
                return True
        return False


def _squeeze(text: str) -> str:
    return "".join(text.lower().replace("\x00", "").split())


def read(text: str) -> Transcript:
    if "<c" in text:
        # A colour byte may be a line feed. Move the break to the end, so that later lines keep their numbers.
        text = re.sub(_BROKEN_COLOUR, "\\1\n", text)
    reader = LineReader()
    feed = reader.feed
    for _, line in numbered_lines(strip_forum_markup(text)):
        feed(line)
    _mend_names_with_colons(reader)
    _unmask_game_text(reader)
    return Transcript(reader.drafts, reader.unread)


def first_time(text: str) -> float | None:
    """Seconds into the year at the first stamp, for putting rolled-over files in order."""
    clock = Clock()
    if stamp := re.search(_STAMP, text, re.IGNORECASE):
        clock.advance(stamp[1])
    return clock.now


def _mend_names_with_colons(reader: LineReader) -> None:
    """Talk has no tag to end a name, so `Ren: the Bold: hello` needs the name from another line."""
    names = {name for name in reader.proven if ": " in name}
    for draft in reader.drafts if names else ():
        if draft.channel == "talk" and draft.speaker not in reader.proven:
            rest, _, text = draft.text.partition(": ")
            if (name := f"{draft.speaker}: {tidy_name(rest)}") in names:
                draft.speaker, draft.text = name, text


def _unmask_game_text(reader: LineReader) -> None:
    """While all speech is being copied, a `Heading: text` that never is comes from the server."""
    if len(reader.copied_talk) < 10:
        return
    first, last = reader.copied_talk[0], reader.copied_talk[-1]
    doubted = [d for d in reader.drafts if d.channel == "talk" and d.speaker not in reader.proven]
    players = {d.speaker for d in doubted if d.text.startswith("*") or read_bag(d.text, d.speaker)}
    for draft in doubted:
        if first < draft.line < last and draft.speaker not in players:
            draft.speaker, draft.channel, draft.text = None, "system", f"{draft.speaker}: {draft.text}"
