"""Which embeds are their author's own words. A link's preview and the quote in a reply are not."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# The hooked arrow that PluralKit and its imitators put after the quoted author's name.
REPLY_ARROW = re.compile(r"\s*(?:↩\ufe0f?|:leftwards_arrow_with_hook:)$")
LINK = re.compile(r"https?://([^\s/<>()]{1,200})", re.IGNORECASE)
_QUOTES = re.compile(
    r"[\W_]{0,8}(?:reply(?:ing)? to\b|in reply to\b|quoted by\b|click to see (?:attachment|message))",
    re.IGNORECASE,
)
_MESSAGE_LINK = re.compile(r"discord(?:app)?\.com/channels/\d+/\d+/\d+")
_DICE = re.compile(r"\b\d*d\d+|[⟵🎲]", re.IGNORECASE)


class Embed(NamedTuple):
    # Its author, title, description, fields and footer, without those that it lacks.
    parts: list[str]
    # What its title links to.
    url: str = ""


def with_own_embeds(
    content: str, embeds: Iterable[Embed], *, app: bool | None, bot: bool = False, linked: bool = False
) -> str:
    """A message's text. `app` and `bot` are as on a Draft; `linked` tells of a link that `content` lost."""
    # Only an app can post an embed, so one under a person's message was put there by Discord.
    if app is False:
        return content
    linked = linked or LINK.search(content) is not None
    own = [
        part
        for embed in embeds
        if not _is_quote(embed, bot) and not (linked and _is_preview(embed, content, bot))
        for part in embed.parts
    ]
    return "\n".join(filter(None, [content, *own]))


def _is_quote(embed: Embed, bot: bool) -> bool:
    if embed.parts and REPLY_ARROW.search(embed.parts[0][-40:]):
        return True
    if any(map(_QUOTES.match, (*embed.parts[:2], *embed.parts[-1:]))):
        return True
    # A dice bot may link back to the request; a character who links to a message is quoting it.
    return not bot and any(map(_MESSAGE_LINK.search, (embed.url, *embed.parts)))


def _is_preview(embed: Embed, content: str, bot: bool) -> bool:
    if bot:
        return bool(embed.url) and embed.url in content
    # Discord rewrites some addresses, and not every format tells a dice bot from a proxied character.
    return bool(embed.url) or not any(map(_DICE.search, embed.parts))
