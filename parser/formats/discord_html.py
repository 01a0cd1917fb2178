"""DiscordChatExporter's HTML, its default format."""

import re
from collections.abc import Callable
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parser.errors import InputError
from parser.formats.clock import read_stamp, set_times
from parser.formats.discord import author_of, doubt_missing_badges, merge_proxies, oldest_first
from parser.formats.discord_embeds import Embed, with_own_embeds
from parser.formats.drafts import Draft, Keys, Transcript
from parser.formats.html_markdown import markdown
from parser.formats.locales import looks_dated, read_dates
from parser.limits import MAX_HTML_TAGS

_START = re.compile(r"<div\s[^<>]{0,400}?(?:data-message-id|chatlog__message-group)")
_AUTHOR = ("chatlog__author", "chatlog__author-name")
_TIMES = ("chatlog__timestamp", "chatlog__short-timestamp", "chatlog__system-notification-timestamp")
_EMBED_TEXT = tuple(
    f"chatlog__embed-{part}"
    for part in ("author", "title", "description", "field-name", "field-value", "footer-text")
)
_TEXT = (
    "chatlog__content",
    "chatlog__markdown-preserve",
    "chatlog__system-notification-content",
    *_EMBED_TEXT,
)
_APP_TAGS = ("chatlog__author-tag", "chatlog__bot-tag", "chatlog__bot-label")
_NOT_THE_AUTHORS = ("chatlog__forwarded", "chatlog__reactions", "chatlog__reference")
_ID = re.compile(r"\d{15,22}|(?<=')[\w-]{1,40}(?=')")
_DISCORD_EPOCH = 1_420_070_400


class _Reader:
    """Follow-up messages name no author, so the last one named is carried along."""

    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.dates: list[str] = []
        # By message key. Whose words they are is settled once every badge has been seen.
        self.embeds: dict[str, list[Embed]] = {}
        self.linked: set[str] = set()
        self._keys = Keys()
        self._speaker = "Unknown"
        self._account: str | None = None
        self._app: bool | None = None
        self._date = ""

    def feed(self, html: str) -> None:
        position = len(self.drafts) + 1
        if html.count("<") > MAX_HTML_TAGS:
            raise InputError(f"Message {position} of the HTML export has more than {MAX_HTML_TAGS:,} tags.")
        body = LexborHTMLParser(html).body
        root = body and body.child
        if root is None:
            return
        draft = Draft(position, self._speaker, "")
        embeds: list[Embed] = []
        _walk(root, lambda node: self._read_part(node, draft, embeds))
        if "data-message-id" not in root.attributes:
            return
        draft.key = self._keys.of_id(root.attributes["data-message-id"] or str(position))
        if embeds:
            self.embeds[draft.key] = embeds
            # A masked link keeps only its words in the text.
            if root.css_first(".chatlog__content a[href^='http']"):
                self.linked.add(draft.key)
        draft.edited = "chatlog__edited-timestamp" in html
        if draft.speaker:
            draft.speaker, draft.account, draft.app = self._speaker, self._account, self._app
        self.drafts.append(draft)
        self.dates.append(self._date)

    def _read_part(self, node: LexborNode, draft: Draft, embeds: list[Embed]) -> bool:
        """Take what the node says about the message. False if the answer lies further in."""
        for kind in (node.attributes.get("class") or "").split():
            if kind in _TEXT:
                if kind == "chatlog__system-notification-content":
                    draft.speaker = None
                if text := markdown(node):
                    draft.add_line(text)
            elif kind in _AUTHOR:
                self._speaker, self._app = node.text().strip() or "Unknown", False
                account = author_of(node.attributes.get("title") or "")[0]
                self._account = account if account and account != self._speaker else None
            elif kind in _APP_TAGS:
                # An app goes by its own name: the one shown may be another proxied character's.
                self._speaker, self._account, self._app = self._account or self._speaker, None, True
            elif kind in _TIMES:
                full = node.attributes.get("title") or ""
                self._date = full if read_stamp(full) or looks_dated(full) else node.text().strip()
            elif kind == "chatlog__embed":
                embeds.append(_read_embed(node))
            elif kind == "chatlog__reply":
                _read_reply(node, draft)
            elif kind not in _NOT_THE_AUTHORS:
                continue
            return True
        return False


def _walk(root: LexborNode, read: Callable[[LexborNode], bool]) -> None:
    """Offer each element in page order, without going into those that `read` takes."""
    pending = [root]
    while pending:
        node = pending.pop()
        if not read(node):
            pending += reversed([child for child in node.iter() if child.is_element_node])


def _read_embed(embed: LexborNode) -> Embed:
    parts = []

    def read(node: LexborNode) -> bool:
        is_text = any(kind in _TEXT for kind in (node.attributes.get("class") or "").split())
        if is_text and (text := markdown(node)):
            parts.append(text)
        return is_text

    _walk(embed, read)
    link = embed.css_first("a.chatlog__embed-title-link, a[href*='discord.com/channels/']")
    return Embed(parts, (link.attributes.get("href") or "") if link else "")


def _read_reply(node: LexborNode, draft: Draft) -> None:
    if author := node.css_first(".chatlog__reply-author"):
        draft.asked_by = author.text().strip()
    link = node.css_first(".chatlog__reply-link")
    if link and (replied := _ID.search(link.attributes.get("onclick") or link.attributes.get("href") or "")):
        draft.reply_to = replied[0]


def read(text: str) -> Transcript:
    ending = text[-5000:].lower()
    if "</html>" not in ending and "postamble" not in ending and text.count("<div") > text.count("</div"):
        raise InputError("The HTML export is cut off before its end; export the channel again.")
    # A message at a time keeps memory flat, and bounds what deep nesting can cost the parser.
    reader = _Reader()
    for start, end in pairwise([*(found.start() for found in _START.finditer(text)), len(text)]):
        reader.feed(text[start:end])
    set_times(reader.drafts, read_dates(reader.dates))
    _refine_times(reader.drafts)
    doubt_missing_badges(reader.drafts)
    for draft in reader.drafts:
        if embeds := reader.embeds.get(draft.key):
            draft.text = with_own_embeds(draft.text, embeds, app=draft.app, linked=draft.key in reader.linked)
    return Transcript(merge_proxies(oldest_first(reader.drafts)))


def _refine_times(drafts: list[Draft]) -> None:
    """The page shows minutes, but a Discord id holds its own time. Use it if the two agree."""
    if not all(draft.key.isdecimal() and 17 <= len(draft.key) <= 20 for draft in drafts):
        return
    times = [(int(draft.key) >> 22) / 1000 + _DISCORD_EPOCH for draft in drafts]
    gaps = [time - draft.time for time, draft in zip(times, drafts, strict=True) if draft.time is not None]
    if not gaps or max(gaps) - min(gaps) <= 60:
        for draft, time in zip(drafts, times, strict=True):
            draft.time, draft.time_step = time, 1
