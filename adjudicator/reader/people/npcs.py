"""The foes that a DM only speaks about, each known by what it is called."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from adjudicator.reader.drafts import Draft
from adjudicator.reader.lines.line import Line
from adjudicator.reader.scene import Scene, first, last
from parser.language.sums import Sum
from parser.language.vocabulary import EVERYDAY, GAME_WORDS, NUMBERS, THIRD_PERSON, wordset

_ARTICLES = wordset("the a an another one both each") | NUMBERS.keys()
_LINKS = wordset("and with of in on at from to who that is are has have")
_NO_NAMES = GAME_WORDS | THIRD_PERSON
_LONGEST_NAME = 4
# In lines: how soon a DM rolls for the attack that they have told of.
_ROLL_REACH = 8


def learn_npcs(scene: Scene) -> None:
    """From their HP and their attacks, so that one has its name when it first defends."""
    for at, line in enumerate(scene.lines):
        if line.dm and not line.roll:
            for found in line.said.sums:
                _known_as(scene, _owner_of(line, found) if found.unit == "hp" else [])
            after = scene.lines[at + 1 : at + _ROLL_REACH]
            roll = first(one for one in after if one.is_d20 or (one.emoted and one.dm))
            if roll and roll.is_d20:
                _learn_attack(scene, line, roll.who)


def _owner_of(line: Line, found: Sum) -> list[str]:
    """ "The ogre has 40 HP", or "Marsh Ogre, 40 HP"."""
    clauses = line.said.clauses
    before = clauses[max(clauses.index(found.clause) - 1, 0)]
    clause = before if found.clause.lead == "," and found.clause.words[0].isdecimal() else found.clause
    words = list(takewhile(lambda word: word.isalpha() and word not in _LINKS, clause.words))
    name = [word for word in words if word not in _ARTICLES]
    return name if len(name) <= 2 and THIRD_PERSON.isdisjoint(name) and EVERYDAY.isdisjoint(name) else []


def _learn_attack(scene: Scene, line: Line, roller: str) -> None:
    if roller == line.who:
        _known_as(scene, subject := _subject(line))
        aimed = bool(line.said.people) and "defend" not in line.shows
        if aimed and (subject or "counter" in line.said.asked or "attack" in line.shows):
            line.declares = line.emoted = True
    elif roller not in scene.sheets.characters and _leads(scene, line, roller):
        line.who, line.dm, line.narrator = roller, False, line.who
        scene.voiced.add(roller)


def _leads(scene: Scene, line: Line, who: str) -> bool:
    """Whether the story is of them."""
    named = (word for word, clause, at in line.said.people if at <= 2 and clause.zone == "narration")
    return any(who in scene.cast.called(word) for word in named)


def npc_in(scene: Scene, words: Collection[str]) -> str | None:
    """The one with the most of these words in its name. Among equals, the last to have moved."""
    moved = {one.actor: one.number for one in scene.drafts[-24:]}
    fits = {
        name: (sum(word in words for word in own), moved.get(name, -1)) for name, own in scene.npcs.items()
    }
    return max((name for name in fits if fits[name][0]), key=fits.__getitem__, default=None)


def npc_of(scene: Scene, line: Line, against: Draft | None) -> str:
    """Whom a DM means by this message or roll."""
    meant = [*scene.people_in(line), *(against.targets if against else ())]
    name = first(who for who in meant if _is_free(scene, who)) or _described(scene, line, against)
    latest = last(scene.own.get(line.who, ()))
    name = name or (latest.actor if latest else first(scene.npcs)) or f"{line.who}'s NPC"
    scene.handlers[name] = line.who
    return name


def _is_free(scene: Scene, who: str) -> bool:
    return who not in scene.rollers and who not in scene.cast.dms and not scene.sheets.owner(who)


def _described(scene: Scene, line: Line, against: Draft | None) -> str | None:
    """By what it is called here, or in the attack on it."""
    if against is None:
        return _known_as(scene, _subject(line)) or npc_in(scene, line.words)
    own = _known_as(scene, _label(line) if line.roll else _subject(line))
    return own or npc_in(scene, line.words) or npc_in(scene, against.line.words)


def _known_as(scene: Scene, words: list[str]) -> str | None:
    """ "Bandit" is the tall bandit, but "the short bandit" is another."""
    if not words or scene.cast.called(words[-1]):
        return None
    if not any(own <= {*words} or own >= {*words} for own in scene.npcs.values()):
        scene.npcs[" ".join(words).title()] = {*words}
    return npc_in(scene, words)


def _label(roll: Line) -> list[str]:
    """ "Bandit 2 dodge"."""
    words = [word for clause in roll.said.clauses[:1] for word in clause.words]
    return [] if not words or words[0] in GAME_WORDS else [one for one in words if one not in GAME_WORDS]


def _subject(line: Line) -> list[str]:
    """Of the last sentence such as "The tall bandit swings" or "Archer shoots Akane"."""
    aimed = {clause for _, clause, at in line.said.people if at > 1}
    found: list[str] = []
    for clause in line.said.clauses:
        words = clause.words
        if clause.zone == "narration" and clause.lead != "," and words[0] in _ARTICLES:
            found = list(_before_the_verb(words)) or found
        elif clause in aimed and words[0] not in _NO_NAMES and words[0].isalpha():
            name = list(_before_the_verb(words))
            found = (
                name
                if 0 < len(name) <= 2 and len(name) < len(words) and words[len(name)].endswith("s")
                else found
            )
    return found


def _before_the_verb(words: list[str]) -> Iterator[str]:
    name = [word for word in words[: _LONGEST_NAME + 2] if word not in _ARTICLES]
    for before, word in zip(["ing", *name], name, strict=False):
        ends_in_s = word.endswith("s") and not word.endswith(("ss", "us"))
        if word in _LINKS or (ends_in_s and not before.endswith("ing")):
            return
        if ends_in_s:
            # Several of them, or something of theirs.
            yield word[:-1]
            return
        yield word
