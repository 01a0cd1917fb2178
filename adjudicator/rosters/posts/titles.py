"""Which of the lines above an entry's facts is its name."""

import re
from itertools import dropwhile

from adjudicator.rosters.posts.headings import Post
from adjudicator.rosters.posts.introductions import opens_a_sentence
from adjudicator.rosters.posts.lexicon import HP
from adjudicator.rosters.posts.names import ELEMENT_PREFIX, OWNER, TITLE
from adjudicator.rosters.posts.shelves import shelf_of
from adjudicator.rosters.posts.signs import COST, LEVEL, RANK, Kind

# A page's own headings, and the subtitles under a name, have one of these.
_NO_NAME = re.compile(
    r"(?i)\b(?:genin|chu+nin|jou?nin|anbu|\w*kage|student|clan|village|missing-nin|\w+gakure|wiki|forums?"
    r"|thread|sheets?|registr\w+|applications?|profiles?|rosters?|info\w*|details|overview|summary|basics"
    r"|stat(?:s|istics)?|section|requests?|submissions?|list|library|archives?|index|compendium|members?"
    r"|admin\w*|moderator|offline|online|data|record|file|card|wanted|what|who|how|part)\b"
)
_FURTHEST = 30


def best_title(above: list[Post], block: Post) -> Post | None:
    """`above` are the blocks with no facts that lead up to this one."""
    scored: list[tuple[float, int, Post]] = []
    distance = 0.0
    for title in reversed([*above[-_FURTHEST:], block]):
        distance += _gap(title) if title is not block else 0
        if title.naming != "none":
            scored.append((_likeness(title, block, above) - distance, title.index, title))
    score, _, best = max(scored, key=lambda one: one[:2], default=(0, 0, None))
    return best if score > 0 else None


def _gap(block: Post) -> float:
    return 0.2 + 0.5 * block.lines[0].is_furniture + 0.3 * (not block.lines[-1].raw)


def _likeness(title: Post, block: Post, above: list[Post]) -> float:
    if title.naming == "label":
        return 20
    words = re.findall(r"[^\W\d_]{3,}", title.name)
    if title.is_tagged or (title is block and _is_listed(block, above)):
        return 11
    if title.naming == "announced":
        return 3.5
    if title.naming == "inline" or OWNER.match(title.lines[0].whole.text):
        return _as_an_opening(title, block.kind, words) if title is block else 0
    # In "Registrant: Aoi Kaze" the name is the value.
    name = title.name.rpartition(": ")[2]
    if _NO_NAME.search(name) or shelf_of(name) or opens_a_sentence(name):
        return 1.5 if title is block else 0.5
    if len(title.lines) > 1 and title.lines[1].is_profile:
        return 0
    # A name comes once, unlike a poster's or a template's headings.
    if title.lines[0].is_recurring and title.lines[0].whole.text.startswith(title.name):
        return 2 if title is block else 1.5
    return 3 + _as_a_heading(title, block, words) - _as_a_follower(title, block, above)


def _is_listed(block: Post, above: list[Post]) -> bool:
    """A sheet's list of jutsu has named it already."""
    below_a_list = dropwhile(lambda one: one.lines[0].label != "knows", above[-_FURTHEST:])
    return block.kind == "jutsu" and any(one.name == block.name for one in below_a_list)


def _as_an_opening(title: Post, kind: Kind | None, words: list[str]) -> float:
    """A name is the surer for having the entry's main facts on its line."""
    line = title.lines[0].raw
    if kind == "characters":
        has_facts, least = re.search(rf"{LEVEL}|(?i:\b{HP})", line) or OWNER.search(line), 0
    else:
        has_facts, least = re.search(RANK, line) or COST.search(line), 1
    return (8 if len(words) > 1 else 6.5) if has_facts else least


def _as_a_heading(title: Post, block: Post, words: list[str]) -> float:
    is_capitalised = bool(re.fullmatch(TITLE, title.name) or ELEMENT_PREFIX.match(title.name))
    # Prose under a name goes on to use it, often in part.
    is_repeated = title is not block and block.naming == "inline" and set(block.name.split()) & set(words)
    has_facts = title is block and re.search(f"{LEVEL}|{RANK}|[0-9]", title.rest.text)
    return is_capitalised + (len(words) > 1) + 5 * bool(is_repeated) + 3 * bool(has_facts)


def _as_a_follower(title: Post, block: Post, above: list[Post]) -> float:
    """Straight under a heading it may be a subtitle, and in a run below a label a list's item."""
    first = title
    for over in reversed(above[-_FURTHEST:]):
        if (
            over.index + len(over.lines) == first.index
            and over.lines[-1].raw
            and over.lines[-1].whole.text[:1].isalnum()
            and not over.lines[-1].is_furniture
        ):
            first = over
    if first.lines[0].label in ("knows", "abilities", "actives") and title is not block:
        return 5
    return 1.5 * (first is not title and first.naming == "heading" and not _NO_NAME.search(first.name))
