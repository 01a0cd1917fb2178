"""`Name: text` and `<Name> text`, with or without times. Discord's compact mode has the same shape."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from parser.dice.bags import starts_roll
from parser.errors import InputError
from parser.formats.clock import Stamp, read_stamp, set_times
from parser.formats.discord import merge_proxies
from parser.formats.discord_noise import add_pasted_lines
from parser.formats.discord_replies import Replies
from parser.formats.drafts import Draft, Keys, Transcript, numbered_lines
from parser.formats.forum import strip_forum_markup
from parser.formats.labels import Line, labels_among
from parser.formats.nwn_chat import CHANNELS, TAG, is_announcement, split_chat, strip_colour, tidy_name
from parser.formats.tells import may_be_private, teller, with_usual_tag
from parser.messages import Channel, UnreadLine

_PROBE = 500_000
_LEADING_TIME = re.compile(
    r"(?:\[([^\]]{4,60})\]|\(([^)]{4,60})\)"
    r"|((?:\d{1,4}[./-]\d\d?[./-]\d{1,4},?[ T])?\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m\b)?Z?))\s*(?:[-|–—:]\s+)?",
    re.IGNORECASE,
)
_TRAILING_TIME = re.compile(r"(.{1,60}?) ?[\[(]([^\])]{3,40})[\])]")
_ANGLED = re.compile(r"<[@+ ]?([^<>]{1,60})>:?(?:\s+|$)")
_NAMED = re.compile(r"(\*\*|__)(.{1,60}?)(?::\1|\1:)\s*|(.{1,100}?):(?:\s+|$|(?=[*\"“(\[]))")
_TAG = re.compile(rf"{TAG}\s*", re.IGNORECASE)
_BADGED = re.compile(r"(?:BOT|APP) ?(?=.*[a-z])(.+)|(.*[a-z]) ?(?:BOT|APP)")
_BADGE_ON_ITS_OWN_LINE = r"\] {0,2}\n(APP|BOT)\n ?(.*)"
_NOT_IN_A_NAME = re.compile(
    r"^[^\w~†‡\"'\[]|[*=!?{}<>`;]| \+ "
    r"|^\W*\d*\W*$|[a-z]{4}\. |^\[[^\]]*$|^\"[^\"]*\"?$"
)
# Words that players and bots put before a colon inside a message.
_HEADING = re.compile(
    r"(?:result|total|rolls?|reason|to hit|hp|cp|ooc|ic|edit|note|ps|using|uses|jutsu|technique|cost|rank"
    r"|(?:free|main|bonus) ?(?:action|defen[cs]e)?|action|fa|attack|atk|defen[cs]e|def|damage|dmg|counter"
    r"|stack|health|chakra|init(?:iative)?|bonus(?:es)?|status|effect|target|dc|\d*d\d+|https?|p\.?s\.?"
    r"|(?:round|turn|step|part|phase|post|chapter|scene) #?\w{1,5}"
    r"|(?:ka|sui|do|rai|f[uū]u?|hy[oō]u?|moku)ton|magen"
    r"|(?:nin|gen|tai|buki|ken|fuin)jutsu|\w+ (?:style|release))",
    re.IGNORECASE,
)
_SHEET_WORD = re.compile(r"(?<![\w'])(?:hp|cp|chakra|jutsu|action|damage|dmg|remaining)\b", re.IGNORECASE)
_EMOTE = re.compile(r"\*[^\W\d][^*]*\*")
_TITLE = re.compile(
    r"\b(?:title|subject|re|log|date|posted|location|participants|spar|fight|duel|wrote)\b", re.I
)


def read(text: str) -> Transcript:
    if len(text) > 4 * _PROBE:
        # A large file that is no chat log is refused by its beginning, without the wait.
        read(text[:_PROBE])
    if "\nAPP" in text or "\nBOT" in text:
        text = re.sub(_BADGE_ON_ITS_OWN_LINE, "] \\1\\2\n\n", text)
    lines = [_split(number, line) for number, line in _unquoted(strip_forum_markup(text)) if line]
    starts = _message_starts(lines)
    drafts: list[Draft] = []
    stamps: list[Stamp | None] = []
    unread: list[UnreadLine] = []
    keys = Keys()
    replies = Replies()
    waiting: list[str] = []
    for line, starts_message in zip(lines, starts, strict=True):
        if starts_message:
            draft = _draft(line)
            if waiting:
                replies.take_from_end(waiting, drafts[-1], draft)
                replies.take_proxy_quotes(waiting)
                add_pasted_lines(drafts[-1], waiting)
                waiting = []
            replies.remember(draft)
            draft.key = keys.of_text(f"{draft.speaker}\n{draft.text}")
            drafts.append(draft)
            stamps.append(line.stamp)
        elif drafts:
            waiting.append(line.raw)
        else:
            unread.append(UnreadLine(line.number, "before the first message"))
    _refuse_unless_chat(drafts, len(lines))
    replies.take_proxy_quotes(waiting)
    add_pasted_lines(drafts[-1], waiting)
    set_times(drafts, stamps)
    return Transcript(merge_proxies(drafts), unread)


def _unquoted(text: str) -> list[tuple[int, str]]:
    """The lines, without the `>` that a forum puts before nearly all of them."""
    lines = [(number, strip_colour(line).strip()) for number, line in numbered_lines(text)]
    quoted = sum(line.startswith(">") for _, line in lines)
    if quoted * 4 > sum(bool(line) for _, line in lines) * 3:
        return [(number, line.removeprefix(">").strip()) for number, line in lines]
    return lines


def _split(number: int, raw: str) -> Line:
    stamp, rest = None, raw
    if not raw[0].isalpha() and (timed := _LEADING_TIME.match(raw)):
        stamp = read_stamp(timed[1] or timed[2] or timed[3])
        rest = raw[timed.end() :] if stamp else raw
    if may_be_private(rest):
        if (sender := teller(rest)) is not None:
            return Line(number, "[Tell]", stamp, sender or None, "[Tell]")
        rest = with_usual_tag(rest)
    if angled := _ANGLED.match(rest):
        return Line(number, raw, stamp, tidy_name(angled[1]), rest[angled.end() :], True)
    named = _NAMED.match(rest)
    if not named or starts_roll(rest, named.end()):
        return Line(number, raw, stamp, None, rest)
    return _named_line(Line(number, raw, stamp, None, rest[named.end() :]), named[2] or named[3])


def _named_line(line: Line, name: str) -> Line:
    """A channel or a time may stand beside the name."""
    if name[-1] in ")]" and (late := _TRAILING_TIME.fullmatch(name)):
        if late[2].lower() in CHANNELS:
            name, line.text = late[1], f"[{late[2]}] {line.text}"
        elif late[2].lower() == "ooc":
            name, line.text = late[1], f"[Party] {line.text}"
        elif not line.stamp and (stamp := read_stamp(late[2])):
            name, line.stamp = late[1], stamp
    if name[0] == "[" and (tag := _TAG.match(name)):
        name, line.text = name[tag.end() :], tag[0] + line.text
    line.name = tidy_name(name) or None
    return line


def _message_starts(lines: list[Line]) -> list[bool]:
    """Which lines begin a message. A log marks its messages one way, so other lines continue them."""
    labels = labels_among(lines)
    uses = Counter(line.name for line in lines if line.name and line.text and line.name not in labels)
    named = [_is_named(line, uses, labels) for line in lines]
    untimed = sum(is_named and not line.stamp for line, is_named in zip(lines, named, strict=True))
    return _marked_starts(lines, untimed) or list(_named_starts(lines, named, uses))


def _marked_starts(lines: list[Line], untimed: int) -> list[bool] | None:
    """By times or by angle brackets, where those are not far fewer than the bare names."""
    timed = [line.name for line in lines if line.stamp and line.name]
    if timed and len(timed) * 2 >= untimed:
        known = set(timed)
        return [
            bool(line.name or line.text) if line.stamp else line.name in known or line.raw == "[Tell]"
            for line in lines
        ]
    angled = sum(1 for line in lines if line.angled and line.text)
    if angled and angled * 2 >= untimed:
        return [line.angled or line.raw.startswith(("* ", "[Tell]")) for line in lines]
    return None


def _named_starts(lines: list[Line], named: list[bool], uses: Counter[str]) -> Iterator[bool]:
    began = False
    for index, (line, start) in enumerate(zip(lines, named, strict=True)):
        if start and line.name and uses[line.name] < 2:
            start = bool(line.text) and (began or not _TITLE.search(line.name))
        if start and index + 1 < len(lines) and (lines[index + 1].name or "").lower() == "total":
            # Avrae's `comment: 1d20 (4)`, between its mention and its total.
            start = not (index and lines[index - 1].text.startswith(("@", "<@")))
        began |= start
        yield start or "[tell]" in line.raw.lower() or (began and is_announcement(line.raw))


def _is_named(line: Line, uses: Counter[str], labels: set[str]) -> bool:
    name = line.name
    return (
        not line.angled and name is not None and name not in labels and _could_be_name(name, uses[name] > 1)
    )


@lru_cache(maxsize=4096)
def _could_be_name(name: str, repeated: bool) -> bool:
    if _HEADING.fullmatch(name) or _SHEET_WORD.search(name) or _NOT_IN_A_NAME.search(name):
        return False
    words = name.split()
    # `She shouts:` begins a sentence, not a message.
    return repeated or (
        len(words) <= 5 and not (len(words) > 1 and words[0].istitle() and words[-1].islower())
    )


def _draft(line: Line) -> Draft:
    name, text, app = line.name, line.text, None
    channel: Channel = "talk"
    if "[tell]" in line.raw.lower():
        channel = "tell"
    elif name is None and text.startswith("* "):
        # An IRC action: the name is its first word.
        name, _, action = text[2:].partition(" ")
        text = f"*{action}*"
    elif name is None:
        _, channel, text = split_chat(text)
    elif text.startswith("[") and (tag := _TAG.match(text)):
        channel, text = CHANNELS.get(tag[1].lower(), "tell"), text[tag.end() :]
    elif not line.angled:
        whole = f"{name} : {text}" if " : " in line.raw else f"{name}: {text}"
        if split_chat(whole)[1] == "system":
            name, text = None, whole
    if name and ("BOT" in name or "APP" in name) and (badged := _BADGED.fullmatch(name)):
        name, app = (badged[1] or badged[2]).strip(), True
    draft = Draft(line.number, name, "", channel, app=app)
    if text.endswith(")"):
        add_pasted_lines(draft, [text])
    else:
        draft.add_line(text)
    return draft


def _refuse_unless_chat(drafts: list[Draft], lines: int) -> None:
    """Prose and settings files have colons too, but there the same few names do not keep taking turns."""
    speakers = Counter(draft.speaker for draft in drafts if draft.speaker)
    spoken = speakers.total()
    returning = sum(count for count in speakers.values() if count > 1)
    conversation = returning * 2 >= spoken and spoken * 8 >= lines
    named = returning or spoken == lines or not all(name.islower() for name in speakers)
    snippet = named and spoken <= 8 and spoken * 3 >= lines
    emoting = {draft.speaker for draft in drafts if draft.speaker and _EMOTE.match(draft.text)}
    if not spoken or not (conversation or snippet or (len(emoting) > 1 and spoken * 50 >= lines)):
        raise InputError(
            "This does not look like a chat log: it is not from Neverwinter Nights or Discord, "
            "and its lines are not in the form 'Name: text'."
        )
