"""What the notices say. Players' words are escaped, so they format nothing and ping nobody."""

from collections.abc import Sequence
from functools import lru_cache

import regex
from msgspec import Struct

# The name that notices are posted under. The Discord relay skips it, so they are never read back in.
SENDER = "Dicefight"
# Discord's limit. It counts UTF-16 units at worst, so that is how `_length` counts.
MAX_CONTENT = 2000

_MARKUP = regex.compile(r"[\\*_~`|<>\[\]#]")
_MENTION_OR_LINK = regex.compile(r"(@|:(?=//))")


class Notice(Struct, frozen=True):
    """One thing to tell the chat, worded and escaped."""

    headline: str
    detail: str
    quotes: tuple[str, ...] = ()
    link: str | None = None
    # Why it no longer stands.
    withdrawn: str | None = None


# Every notice of a live fight is worded again at each new message.
@lru_cache(maxsize=2048)
def plain(text: str, limit: int = 300) -> str:
    """The text on one line, shown by Discord exactly as written."""
    text = " ".join(text.split())
    if len(text) > limit:
        # Jutsu are named at the end of an emote, so the middle is what goes.
        text = f"{text[: limit // 2]} … {text[-(limit // 2) :]}"
    return _MENTION_OR_LINK.sub("\\1\u200b", _MARKUP.sub(r"\\\g<0>", text))


def content_of(notices: Sequence[Notice]) -> str:
    """One chat message: the notice in full, or a digest that says as much about each as will fit."""
    if len(notices) == 1:
        return _in_full(notices[0])
    title = f"**{len(notices)} things to report**"
    links = list(dict.fromkeys(f"<{notice.link}>" for notice in notices if notice.link))
    for lines in ([*map(_in_a_line, notices), *links], list(map(_in_a_line, notices))):
        if _fits([title, *lines]):
            return "\n".join([title, *lines])
    lines = [title]
    for shown, notice in enumerate(notices):
        rest = f"… and {len(notices) - shown} more, on the channel's page."
        line = f"- {_headline(notice)}"
        if not _fits([*lines, line, rest]):
            return "\n".join([*lines, rest])
        lines.append(line)
    return "\n".join(lines)


def _headline(notice: Notice) -> str:
    return f"~~{notice.headline}~~ (withdrawn)" if notice.withdrawn else notice.headline


def _in_a_line(notice: Notice) -> str:
    return f"- {_headline(notice)} {notice.withdrawn or notice.detail}"


def _in_full(notice: Notice) -> str:
    link = [f"<{notice.link}>"] if notice.link else []
    if notice.withdrawn:
        lines = [_headline(notice), notice.withdrawn]
    else:
        lines = [notice.headline, notice.detail]
        for quote in notice.quotes:
            if _fits([*lines, f"> {quote}", *link]):
                lines.append(f"> {quote}")
    content = "\n".join([*lines, *link] if _fits([*lines, *link]) else lines)
    return content.encode("utf-16-le")[: MAX_CONTENT * 2].decode("utf-16-le", "ignore")


def _fits(lines: Sequence[str]) -> bool:
    return _length("\n".join(lines)) <= MAX_CONTENT


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
