"""What a paste shows above a reply or a command's answer, which would pass for the end of the post before."""

import re
from collections import defaultdict, deque

from parser.formats.discord_embeds import REPLY_ARROW
from parser.formats.discord_noise import BADGES, split_name
from parser.formats.drafts import Draft

_COMMAND = re.compile(r"@?(.{1,80}?)(?: used[ \n]/|\n ?used[ \n]/?| used\n)[\w -]{1,32}")
_GONE = ("original message was deleted", "message could not be loaded")
_NOT_LETTERS = re.compile(r"[\W_]+")
_DICE_REQUEST = re.compile(r"[&r]?\d*d\d[^(]*", re.IGNORECASE)
_ROLL_LINE = re.compile(r"d\d+\w* \(|^total: ", re.IGNORECASE)
_REACH = 20
# A shorter quote could turn up inside any post by chance.
_TELLING_LETTERS = 12
_PROXY_QUOTE = ("Reply to:", "(click to see attachment)")
# PluralKit cuts a quote off at 100 characters.
_LONGEST_PROXY_QUOTE = 110


class Replies:
    """Remembers recent posts, since a quote is only known by matching one."""

    def __init__(self) -> None:
        self._posts: defaultdict[str | None, deque[Draft]] = defaultdict(lambda: deque(maxlen=_REACH))

    def remember(self, post: Draft) -> None:
        self._posts[post.speaker].append(post)

    def take_from_end(self, lines: list[str], previous: Draft | None, reply: Draft) -> None:
        """Remove from the previous post's `lines` what belongs above `reply`, and link the reply."""
        if not lines:
            return
        filled = [index for index in range(max(len(lines) - 6, 0), len(lines)) if lines[index].strip()]
        tail = [lines[index].strip() for index in filled]
        size = (reply.app and "used" in "".join(tail) and _command(tail, reply)) or self._quote(
            lines, filled, previous, reply
        )
        if size:
            size += len(tail) > size and tail[-size - 1] in BADGES
            del lines[filled[-size] :]

    def take_from_start(self, lines: list[str], reply: Draft) -> None:
        """The same for a quote that was pasted below its header."""
        if (
            len(lines) > 2
            and lines[0].startswith("@")
            and (post := self._find(lines[0][1:].strip(), lines[1]))
        ):
            reply.reply_to = post.key
            del lines[:2]

    def take_proxy_quotes(self, lines: list[str]) -> None:
        """Remove the embed in which a proxy bot shows what its character is answering."""
        kept: list[str] = []
        skipped = 0
        for index, line in enumerate(lines):
            if index < skipped:
                continue
            if kept and line.lstrip().startswith(_PROXY_QUOTE):
                # The arrow is a picture, which may get a line of its own or, saved narrowly, become "??".
                size = 1 if REPLY_ARROW.sub("", kept[-1][:100]).strip("? ") else 2
                author, arrows = REPLY_ARROW.subn("", " ".join(kept[-size:])[:100].rstrip("? "))
                if arrows or author.strip() in self._posts:
                    del kept[-size:]
                    skipped = index + self._quoted_lines(author.strip(), lines[index : index + _REACH])
                    continue
            kept.append(line)
        lines[:] = kept

    def _quoted_lines(self, author: str, lines: list[str]) -> int:
        """How far the quote runs, since the character's next post may follow it with no header."""
        first = lines[0].partition(":")[2].strip()
        # Without the original, only a dice bot's answer or a cut-off mark shows that there is more.
        is_roll = first.startswith("@")
        posts = [_NOT_LETTERS.sub("", post.text[:2000]) for post in self._posts.get(author, ())]
        size, quote = 1, first
        for count, line in enumerate(lines[1:], 2):
            if quote.endswith("…") or len(quote := f"{quote}\n{line.strip()}") > _LONGEST_PROXY_QUOTE:
                break
            letters = _NOT_LETTERS.sub("", quote)
            shown = any(letters in post for post in posts)
            if shown or quote.endswith("…") or (is_roll and _ROLL_LINE.search(line)):
                size = count
        return size

    def _quote(self, lines: list[str], filled: list[int], previous: Draft | None, reply: Draft) -> int:
        text = lines[filled[-1]].strip() if filled else ""
        if text.lower().startswith(_GONE):
            return 1
        size = 3 if len(filled) > 2 and lines[filled[-2]].strip() in BADGES else 2
        if len(filled) < size or len(named := lines[filled[-size]].strip()) > 100:
            return 0
        author = split_name(named.removeprefix("@"))[0]
        earlier = lines[: filled[-size]]
        if previous and previous.speaker == author and _quotes(text, " ".join(earlier), bool(reply.app)):
            reply.reply_to = previous.key
        elif post := self._find(author, text, bool(reply.app)):
            reply.reply_to = post.key
        elif not (text.lower().startswith("click to see") or _asks_bot(named, text, reply)):
            # It may quote something from before the paste; but a bot's `@Name` begins a roll.
            known = author in self._posts or named[0] != "@"
            if known or (previous and (previous.app or previous.speaker == author or not earlier)):
                return 0
        reply.asked_by = author
        return size

    def _find(self, author: str, quote: str, anywhere: bool = False) -> Draft | None:
        posts = reversed(self._posts.get(author, ()))
        return next((post for post in posts if _quotes(quote, post.text, anywhere)), None)


def _asks_bot(named: str, text: str, reply: Draft) -> bool:
    return bool(reply.app and named.startswith("@") and _DICE_REQUEST.fullmatch(text))


def _command(tail: list[str], answer: Draft) -> int:
    """How many of the last lines say `Name used /roll`."""
    for size in range(1, min(len(tail), 3) + 1):
        if command := _COMMAND.fullmatch("\n".join(tail[-size:])):
            answer.asked_by = command[1]
            return size
    return 0


def _quotes(quote: str, post: str, anywhere: bool) -> bool:
    """Whether `quote` shows `post`. Unmarked posts run together, so it may start inside one."""
    start = _NOT_LETTERS.sub("", quote.removesuffix("(edited)")[:200])[:40]
    letters = _NOT_LETTERS.sub("", post[:2000])
    if anywhere or len(start) >= _TELLING_LETTERS:
        return bool(start) and start in letters
    return bool(start) and letters.startswith(start)
