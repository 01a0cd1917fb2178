"""DiscordChatExporter's plain text."""

import re

from parser.errors import InputError
from parser.formats.clock import Stamp, read_stamp, set_times
from parser.formats.discord import author_of, merge_proxies
from parser.formats.discord_embeds import Embed, with_own_embeds
from parser.formats.drafts import Draft, Keys, Transcript, numbered_lines
from parser.messages import UnreadLine

_HEADER = re.compile(r"\[([^\]]{8,60})\] (\S.{0,100}?)(?: \(pinned\))?", re.IGNORECASE)
_BANNER = re.compile(r"={20,}")
_FOOTER = re.compile(r"exported \d[\d,.\s]{0,20}message", re.IGNORECASE)
_EMBED, _FORWARD = "{embed}", "{forwarded message}"
_BLOCKS = (_EMBED, _FORWARD, "{attachments}", "{reactions}", "{stickers}")
_NOTICES = ("Pinned a message.", "Joined the server.", "Started a thread.")


def read(text: str) -> Transcript:
    drafts: list[Draft] = []
    stamps: list[Stamp | None] = []
    unread: list[UnreadLine] = []
    embeds: dict[str, list[list[str]]] = {}
    keys = Keys()
    lines = [(number, line.rstrip()) for number, line in numbered_lines(text)]
    in_banner = opened = closed = finished = False
    block = ""
    for number, line in lines:
        if _BANNER.fullmatch(line) and (in_banner or _opens_banner(lines[number : number + 3])):
            in_banner = not in_banner
        elif (header := _HEADER.fullmatch(line)) and (stamp := _dated(header[1])):
            speaker, app = author_of(header[2])
            drafts.append(Draft(number, speaker, "", key=keys.of_text(line), app=app))
            stamps.append(stamp)
            block, in_banner, closed = "", False, False
        elif in_banner:
            opened |= not drafts
            closed |= bool(_FOOTER.match(line))
            finished |= closed
        elif not drafts or closed:
            if line:
                unread.append(UnreadLine(number, "outside the export"))
        elif block == _FORWARD:
            continue  # The blocks that follow are the forwarded message's own.
        elif line.lower() in _BLOCKS:
            if (block := line.lower()) == _EMBED:
                embeds.setdefault(drafts[-1].key, []).append([])
        elif block == _EMBED:
            embeds[drafts[-1].key][-1].append(line)
        elif not block and (line or not drafts[-1].text.endswith("\n")):
            drafts[-1].add_line(line)
    if opened and not finished:
        raise InputError(
            "The text export is cut off before its closing 'Exported … message(s)' line; "
            "export the channel again, or remove the banner at the top to use it as it is."
        )
    for draft in drafts:
        draft.text = draft.text.strip()
        if draft.key in embeds:
            draft.text = with_own_embeds(draft.text, map(_embed, embeds[draft.key]), app=draft.app)
        if draft.text in _NOTICES:
            draft.speaker = None
    set_times(drafts, stamps)
    return Transcript(merge_proxies(drafts), unread)


def _opens_banner(following: list[tuple[int, str]]) -> bool:
    """Players rule off their posts with equals signs too."""
    line = next((line for _, line in following if line), "")
    return line.lower().startswith("guild:") or bool(_FOOTER.match(line))


def _dated(text: str) -> Stamp | None:
    stamp = read_stamp(text)
    return stamp if stamp and stamp.seconds is not None and (stamp.month_first or stamp.day_first) else None


def _embed(lines: list[str]) -> Embed:
    """Its own address stands first, or below its author. Later links are thumbnails and images."""
    links = [line for line in lines if line.startswith(("http://", "https://"))]
    parts = [line for line in lines if line and not line.startswith(("http://", "https://"))]
    return Embed(parts, links[0] if links and links[0] in lines[:2] else "")
