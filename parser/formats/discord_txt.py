"""DiscordChatExporter's plain text."""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct

from parser.errors import InputError
from parser.formats.clock import set_times
from parser.formats.discord import author_of, merge_proxies
from parser.formats.discord_embeds import Embed, with_own_embeds
from parser.formats.drafts import Draft, Keys, Transcript, numbered_lines
from parser.formats.locales import looks_dated, read_dates, with_afternoons
from parser.messages import UnreadLine

_HEADER = re.compile(r"\[([^\]]{8,60})\] (\S.{0,100}?)(?: \(pinned\))?", re.IGNORECASE)
_BANNER = re.compile(r"={20,}")
# Before 2020 the count stood in the opening banner, and there was no closing one.
_COUNT = re.compile(r"(exported|messages:) +(\d[\d,.'’\s]{0,20})(?:message|$)", re.IGNORECASE)
_OLD_DATE = re.compile(r"\d\d-\D{3,6}-(?:1\d|20) ")
_EMBED, _FORWARD = "{embed}", "{forwarded message}"
_BLOCKS = (_EMBED, _FORWARD, "{attachments}", "{reactions}", "{stickers}")
_NOTICE = re.compile(
    r"(?:Pinned a message|Joined the server|Started a thread|Changed the channel (?:icon|name)|Left the group"
    r"|(?:Added|Removed) (?:a recipient|.{1,40} (?:to|from) the group)|Started a call that lasted .{1,20})\."
    r"|Changed the channel name: .*"
)


class _Post(Struct, gc=False):
    """A line that has the form of a header, and the lines below it."""

    draft: Draft
    header: str
    date: str
    blank_lines_above: int
    lines: list[str]


class _Export(Struct):
    posts: list[_Post] = []
    # How many messages its banner says that it has.
    count: int | None = None


def read(text: str) -> Transcript:
    exports, unread = _exports(text)
    posts = [post for export in exports for post in export.posts]
    dates = [post.date for post in posts]
    set_times([post.draft for post in posts], with_afternoons(dates, read_dates(dates)))
    keys = Keys()
    drafts = [_finish(post, keys) for export in exports for post in _real_posts(export)]
    return Transcript(merge_proxies(drafts), unread)


def _exports(text: str) -> tuple[list[_Export], list[UnreadLine]]:
    """A file may hold several exports, one after another."""
    exports, unread = [_Export()], []
    lines = [line.rstrip() for _, line in numbered_lines(text)]
    in_banner = opened = closed = False
    blank = 0
    for number, line in enumerate(lines, 1):
        export = exports[-1]
        if _BANNER.fullmatch(line) and (in_banner or _opens_banner(lines[number : number + 3])):
            in_banner = not in_banner
        elif (header := _HEADER.fullmatch(line)) and looks_dated(header[1]):
            if closed:
                exports.append(_Export())
            speaker, app = author_of(header[2])
            exports[-1].posts.append(_Post(Draft(number, speaker, "", app=app), line, header[1], blank, []))
            in_banner = closed = False
        elif in_banner and (count := _COUNT.match(line)):
            export.count = int(re.sub(r"\D", "", count[2]))
            closed = count[1].lower() == "exported"
        elif in_banner:
            if line.lower().startswith("guild:"):
                exports += [_Export()] if export.posts else []
                opened, closed = True, False
        elif export.posts and not closed:
            export.posts[-1].lines.append(line)
        elif line:
            unread.append(UnreadLine(number, "outside the export"))
        blank = 0 if line else blank + 1
    return exports, unread + _missing_end(text, exports) if opened else unread


def _missing_end(text: str, exports: list[_Export]) -> list[UnreadLine]:
    """An export that ends between two messages was probably trimmed to one fight."""
    if any(export.count is not None for export in exports):
        return []
    if not (text.endswith("\n\n") and exports[-1].posts):
        raise InputError(
            "The text export is cut off before its closing 'Exported … message(s)' line; "
            "export the channel again, or remove the banner at the top to use it as it is."
        )
    # For a few weeks around the start of 2020, the exporter wrote no count at all.
    if _OLD_DATE.match(exports[-1].posts[-1].date):
        return []
    return [UnreadLine(text.count("\n"), "the export stops before its closing line, and may be cut off")]


def _opens_banner(following: list[str]) -> bool:
    """Players rule off their posts with equals signs too."""
    line = next(filter(None, following), "").lower()
    return line.startswith("guild:") or (line.startswith("exported") and bool(_COUNT.match(line)))


def _real_posts(export: _Export) -> list[_Post]:
    """Its messages, oldest first. A header that a player pasted into a message begins a quote."""
    posts = export.posts
    if len(posts) < 2:
        return posts
    gaps = Counter(post.blank_lines_above for post in posts[1:])
    usual = max(gaps, key=lambda gap: (gaps[gap], gap))
    cramped = {post.draft.line for post in posts[1:] if post.blank_lines_above < usual}
    backwards = _runs_backwards([post for post in posts if post.draft.line not in cramped])
    early = _out_of_order(posts[::-1] if backwards else posts) - {posts[0].draft.line}
    quoted = early & cramped
    if export.count is not None:
        likeliest = [*sorted(quoted), *sorted(early - cramped), *sorted(cramped - early)]
        quoted = set(likeliest[: max(len(posts) - export.count, 0)])
    real: list[_Post] = []
    for post in posts:
        if post.draft.line in quoted:
            end = post.lines.index("") if "" in post.lines else len(post.lines)
            real[-1].lines += [f"> {line}" for line in (post.header, *post.lines[:end])] + post.lines[end:]
        else:
            real.append(post)
    return real[::-1] if backwards else real


def _runs_backwards(posts: list[_Post]) -> bool:
    times = [post.draft.time for post in posts if post.draft.time is not None]
    steps = sum((later > earlier) - (later < earlier) for earlier, later in pairwise(times))
    return steps < 0 and times[-1] < times[0]


def _out_of_order(posts: list[_Post]) -> set[int]:
    """The lines of those dated before an earlier one."""
    lines, latest = set(), 0.0
    for post in posts:
        time = post.draft.time or latest
        if time < latest:
            lines.add(post.draft.line)
        latest = max(latest, time)
    return lines


def _finish(post: _Post, keys: Keys) -> Draft:
    draft, block = post.draft, ""
    embeds: list[list[str]] = []
    for line in post.lines:
        if line.lower() in _BLOCKS:
            if (block := line.lower()) == _FORWARD:
                break  # The blocks that follow are the forwarded message's own.
            embeds += [[]] if block == _EMBED else []
        elif block == _EMBED:
            embeds[-1].append(line)
        elif not block and (line or not draft.text.endswith("\n")):
            draft.add_line(line)
    draft.key, draft.text = keys.of_text(post.header), draft.text.strip()
    if embeds:
        draft.text = with_own_embeds(draft.text, map(_embed, embeds), app=draft.app)
    if _NOTICE.fullmatch(draft.text):
        draft.speaker = None
    return draft


def _embed(lines: list[str]) -> Embed:
    """Its own address stands first, or below its author. Later links are thumbnails and images."""
    links = [line for line in lines if line.startswith(("http://", "https://"))]
    parts = [line for line in lines if line and not line.startswith(("http://", "https://"))]
    return Embed(parts, links[0] if links and links[0] in lines[:2] else "")
