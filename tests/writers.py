"""Writes one scripted fight out as each log format would hold it."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

STAT_NAMES = {"str": "Strength", "dex": "Dexterity", "con": "Constitution", "wis": "Wisdom"}
# Late on New Year's Eve, so that every clock has to cross midnight.
START = datetime(2025, 12, 31, 23, 52, tzinfo=UTC)


class Say(NamedTuple):
    speaker: str
    text: str


class Throw(NamedTuple):
    """A roll: by the DMFI bag in the game's formats, and by Avrae in Discord's."""

    speaker: str
    faces: tuple[int, ...]
    sides: int = 20
    stat: str | None = None
    modifier: int = 0

    @property
    def total(self) -> int:
        return sum(self.faces) + self.modifier

    def by_bag(self) -> str:
        check = f"{STAT_NAMES[self.stat]} Check, " if self.stat else ""
        modifier = f" + Modifier: {self.modifier}" if self.modifier else ""
        faces = " + ".join(map(str, self.faces))
        return f"{check}Roll {len(self.faces)}d{self.sides}: {faces}{modifier} = Total: {self.total}"

    def by_avrae(self) -> str:
        faces = ", ".join(f"**{face}**" if face in (1, self.sides) else str(face) for face in self.faces)
        modifier = f" + {self.modifier} [{self.stat}]" if self.modifier else ""
        dice = f"{len(self.faces)}d{self.sides} ({faces}){modifier}"
        return f"@{self.speaker}  :game_die:\n**Result**: {dice}\n**Total**: {self.total}"


Script = Sequence[Say | Throw]

FIGHT: Script = (
    Say("Kaito Mizuno", "((spar? my init is 14))"),
    Say("Ren Aburai", "((sure, 11. you first))"),
    Say("Kaito Mizuno", "*draws a long breath… and spits a spear of flame at Ren* [Katon: Ember Lance]"),
    Say("Ren Aburai", "*dives aside* “Too slow; much too slow!”"),
    Throw("Kaito Mizuno", (14,), stat="wis", modifier=12),
    Throw("Ren Aburai", (9,), stat="dex", modifier=11),
    Say("Kaito Mizuno", "((26 + 12 = 38, hit))"),
    Throw("Kaito Mizuno", (6, 3), sides=6),
    Say("Ren Aburai", "*wind gathers at his heels* [Free action: Gale Step]"),
    Say("Ren Aburai", "*his fists catch fire* [Free action: Ember Fists]"),
    Say("Ren Aburai", "*charges in & drives a knee at Kaito* [Iron Knee]"),
    Say("Kaito Mizuno", "*crosses his arms to block*"),
    Throw("Ren Aburai", (7,), stat="str", modifier=10),
    Throw("Kaito Mizuno", (12,), stat="con", modifier=10),
    Say("Ren Aburai", "((blocked. I yield, good fight))"),
)


class _Post(NamedTuple):
    id: str
    time: datetime
    author: str
    text: str


def _posts(script: Script, *, discord: bool) -> Iterator[_Post]:
    for index, step in enumerate(script):
        time = START + timedelta(minutes=index)
        snowflake = str(int((time.timestamp() - 1_420_070_400) * 1000) << 22)
        if isinstance(step, Say):
            yield _Post(snowflake, time, *step)
        elif discord:
            yield _Post(snowflake, time, "Avrae", step.by_avrae())
        else:
            yield _Post(snowflake, time, step.speaker, step.by_bag())


def _clock(time: datetime) -> str:
    return f"{time.hour % 12 or 12}:{time:%M} {'AM' if time.hour < 12 else 'PM'}"


def _dated(time: datetime) -> str:
    return f"{time.month}/{time.day}/{time.year} {_clock(time)}"


def _as_shown(text: str) -> str:
    """What the Discord app shows, and so what a paste holds."""
    return text.replace("*", "").replace(":game_die:", "🎲")


def nwn(script: Script) -> str:
    posts = _posts(script, discord=False)
    return "".join(f"[CHAT WINDOW TEXT] [{p.time:%a %b %d %H:%M:%S}] {p.author}: {p.text}\n" for p in posts)


def nwn_with_copies(script: Script) -> str:
    lines = zip(nwn(script).splitlines(), _posts(script, discord=False), strict=True)
    return "".join(f"{line}\n[account] {post.author}: [Talk] {post.text} \n" for line, post in lines)


def nwn_rotator(script: Script) -> str:
    entries = (
        f"<span class='timestamp'>[{post.time:%H:%M}]</span><span class='actors'> {post.author}: </span>"
        + re.sub(r"\*[^*]+\*", r"<span class='emotes'>\g<0></span>", post.text)
        for post in _posts(script, discord=False)
    )
    return f"<html><head></head><h4>Log</h4>{'<br />'.join(entries)}<body></body></html>"


def plain(script: Script) -> str:
    return "".join(f"{post.author}: {post.text}\n" for post in _posts(script, discord=False))


def forum_repost(script: Script) -> str:
    lines = "\n".join(f"[{p.time:%H:%M}] <{p.author}> {p.text}" for p in _posts(script, discord=False))
    return f"Last night's spar\n\n[quote]{lines}[/quote]\n"


def discord_json(script: Script) -> str:
    messages = [
        {
            "id": post.id,
            "type": "Default",
            "timestamp": post.time.isoformat(),
            "content": post.text,
            "author": {
                "id": post.author.encode().hex(),
                "name": post.author,
                "isBot": post.author == "Avrae",
            },
        }
        for post in _posts(script, discord=True)
    ]
    return json.dumps({"guild": {"name": "Dojo"}, "messages": messages}, indent=2, ensure_ascii=False)


def discord_csv(script: Script) -> str:
    out = io.StringIO()
    out.write("AuthorID,Author,Date,Content,Attachments,Reactions\n")
    rows = csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for post in _posts(script, discord=True):
        rows.writerow([sum(post.author.encode()), post.author, post.time.isoformat(), post.text, "", ""])
    return out.getvalue()


def discord_txt(script: Script) -> str:
    rule = "=" * 62
    posts = "".join(f"[{_dated(p.time)}] {p.author}\n{p.text}\n\n\n" for p in _posts(script, discord=True))
    footer = f"{rule}\nExported {len(script)} message(s)\n{rule}\n"
    return f"{rule}\nGuild: Dojo\nChannel: yard\n{rule}\n\n{posts}{footer}"


def discord_html(script: Script) -> str:
    parts, previous = [], None
    for post in _posts(script, discord=True):
        text = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", html.escape(post.text))
        text = re.sub(r"\*(.+?)\*", r"<em>\1</em>", text).replace(":game_die:", '<img alt="🎲">')
        if post.author == previous:
            header = (
                f'<div class=chatlog__short-timestamp title="{_dated(post.time)}">{_clock(post.time)}</div>'
            )
        else:
            tag = "<span class=chatlog__author-tag>BOT</span>" if post.author == "Avrae" else ""
            header = (
                f'<div class=chatlog__header><span class=chatlog__author title="{post.author}">{post.author}'
                f"</span>{tag}<span class=chatlog__timestamp><a>{_dated(post.time)}</a></span></div>"
            )
        parts.append(
            f"<div class=chatlog__message-container data-message-id={post.id}>{header}"
            f'<div class="chatlog__content chatlog__markdown"><span class=chatlog__markdown-preserve>{text}'
            "</span></div></div>\n"
        )
        previous = post.author
    return f"<!DOCTYPE html><html><body><div class=chatlog>\n{''.join(parts)}</div></body></html>\n"


def discord_paste(script: Script) -> str:
    parts, previous = [], None
    for post in _posts(script, discord=True):
        name = "Avrae\nAPP\n" if post.author == "Avrae" else post.author
        header = f"[{_clock(post.time)}]" if post.author == previous else f"{name} — {_dated(post.time)}"
        parts.append(f"{header}\n{_as_shown(post.text)}\n")
        previous = post.author
    return "".join(parts)


def discord_compact(script: Script) -> str:
    return "".join(
        f"[{_clock(post.time)}] {'BOT' * (post.author == 'Avrae')}{post.author}: {_as_shown(post.text)}\n"
        for post in _posts(script, discord=True)
    )


# Each writer, and the format that its text must be detected as.
WRITERS: dict[Callable[[Script], str], str] = {
    nwn: "nwn",
    nwn_with_copies: "nwn",
    nwn_rotator: "nwn-rotator",
    plain: "plain",
    forum_repost: "plain",
    discord_json: "discord-json",
    discord_csv: "discord-csv",
    discord_txt: "discord-txt",
    discord_html: "discord-html",
    discord_paste: "discord-paste",
    discord_compact: "discord-paste",
}
