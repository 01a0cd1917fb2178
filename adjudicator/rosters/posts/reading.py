"""Everything that a forum page says of characters and jutsu."""

import re

import msgspec
from msgspec.structs import asdict, replace

from adjudicator.documents.nodes import Mistake
from adjudicator.rosters.fields import name_key
from adjudicator.rosters.model import Character, Jutsu
from adjudicator.rosters.posts.amendments import amended
from adjudicator.rosters.posts.characters import read_sheet
from adjudicator.rosters.posts.headings import Post
from adjudicator.rosters.posts.jutsu import read_jutsu_post
from adjudicator.rosters.posts.lines import lines_of
from adjudicator.rosters.posts.page import plain_lines, with_posters_marked
from adjudicator.rosters.posts.splitting import nameless_posts, posts_in
from adjudicator.rosters.posts.words import Reading

# A log given by mistake names jutsu with their costs too. Only a log has many d20s with their results.
_PLAYED = re.compile(
    r"(?i)^\[CHAT WINDOW TEXT\]|\b1?d20\b[^a-z]{0,12}[:(\[=] ?[0-9]|(?:\]|request:) 1?d20\b"
    r"|\b1?d20\b.{0,40}= ?[0-9]|^[\w ]{1,30}: (?:\(\(|ooc\b)"
)
_MOST_PLAYED = 3
_MOST_UNREAD = 15
_MOST_COMPARED = 500
_NO_OWNER = "Its owner's name could not be found."


def read_page(text: str) -> list[Reading]:
    lines = plain_lines(text)
    if sum(bool(_PLAYED.search(line)) for line in lines) > _MOST_PLAYED:
        raise Mistake(1, "this looks like a chat log with rolls in it, not like sheets or jutsu.")
    page = lines_of(with_posters_marked(lines))
    posts: dict[int, list[Reading]] = {}
    said: set[int] = set()
    for post in posts_in(page):
        if kept := [one for one in _read(post) if post.naming == "label" or _has_facts(one.entry)]:
            posts.setdefault(post.lines[0].number, []).extend(kept)
            said.update(id(line) for line in post.lines if not line.is_furniture)
    readings: dict[tuple[type, str], Reading] = {}
    for reading in amended(posts, [line for line in page if id(line) not in said]):
        key = (type(reading.entry), name_key(reading.entry.name))
        readings[key] = _updated(readings[key], reading) if key in readings else reading
    named = list(readings.values())
    nameless = [one for post in nameless_posts(page, said) for one in _nameless(post, named)]
    return [replace(one, doubts=(*one.doubts, *_missing(one.entry))) for one in (*named, *nameless)]


def _read(post: Post) -> list[Reading]:
    return list(read_sheet(post)) if post.kind == "characters" else [read_jutsu_post(post)]


def _nameless(post: Post, named: list[Reading]) -> list[Reading]:
    """An entry for the DM to name, unless it only quotes or amends another."""
    figures = [s.text for line in post.lines for s in line.whole.sentences() if re.search("[0-9]", s.text)]
    if len(named) < _MOST_COMPARED and any(all(said in one.post for said in figures) for one in named):
        return []
    own, *pets = _read(post)
    start = " ".join(post.text.split()[len(post.name.split()) :])[:60]
    doubt = f'No name could be found for the entry that starts "{start}".'
    unnamed = replace(own, entry=replace(own.entry, name=""), doubts=(doubt, *own.doubts))
    strays = [replace(pet, entry=replace(pet.entry, owner=None), doubts=(_NO_OWNER,)) for pet in pets]
    return [unnamed, *strays] if _has_facts(own.entry) else []


def _has_facts(entry: Character | Jutsu) -> bool:
    """A rulebook has headings too, over a stray number or pages of text."""
    if len(entry.unread) > _MOST_UNREAD:
        return False
    said = msgspec.to_builtins(entry).keys() - {"name", "aliases", "unread"}
    return bool(said - {"level"}) if isinstance(entry, Character) else bool(said)


def _missing(entry: Character | Jutsu) -> list[str]:
    if isinstance(entry, Jutsu):
        return ["No cost was found."] * (entry.cp is None)
    wanted = {"level": entry.level, "HP": entry.hp, "stats": entry.mods or None}
    missing = [title for title, value in wanted.items() if value is None]
    return [f"No {' or '.join(missing)} could be found."] if missing and not entry.owner else []


def _updated(earlier: Reading, later: Reading) -> Reading:
    """A reply may quote a post in part, or post it again with changes."""
    blank = asdict(type(later.entry)(name=""))
    entry = replace(
        earlier.entry, **{f: value for f, value in asdict(later.entry).items() if value != blank[f]}
    )
    if entry == earlier.entry:
        return earlier
    shift = len(earlier.post) + 2
    marks = [replace(mark, start=mark.start + shift, end=mark.end + shift) for mark in later.marks]
    doubt = "It is posted more than once with different facts; the later ones were taken."
    doubts = tuple(dict.fromkeys((*earlier.doubts, *later.doubts, doubt)))
    return Reading(entry, f"{earlier.post}\n\n{later.post}", (*earlier.marks, *marks), doubts)
