"""Which fighter a message is about, where one person plays several: a companion's owner, or a DM."""

from adjudicator.reader.line import Line
from adjudicator.reader.scene import Draft, Scene, first, last
from parser.language.clauses import Clause, Zone
from parser.language.vocabulary import NUMBERS, wordset

_ARTICLES = wordset("the a an another one both each") | NUMBERS.keys()
_LINKS = wordset("and with of in on at from to who that is are has have")
_LONGEST_SUBJECT = 4


def actor_of(scene: Scene, line: Line, against: Draft | None = None) -> str:
    """Who makes the move in this message or roll."""
    if line.dm:
        return _npc(scene, line, against)
    if (
        line.who not in scene.rollers
        and line.who not in scene.handlers
        and (dm := _dm_rolling_for(scene, line))
    ):
        scene.handlers[line.who] = dm
    for word, clause, at in line.said.people:
        pet = first(name for name in scene.cast.called(word) if scene.sheets.owner(name) == line.who)
        if pet and _is_subject(line, clause, at):
            return pet
    if against is None or line.who in against.targets:
        return line.who
    return first(who for who in against.targets if scene.sheets.owner(who) == line.who) or line.who


def _is_subject(line: Line, clause: Clause, at: int) -> bool:
    """Whether the name at this place leads its clause, and acts alone."""
    if at > 1 or clause.zone is Zone.SPEECH or clause.words[at + 1 : at + 2] in (["and"], ["with"]):
        return False
    if clause.zone is not Zone.NARRATION or not line.tags:
        return True
    return clause.words[at] in _story(line)[:2]


def _story(line: Line) -> list[str]:
    """The words of its first clause of narration."""
    return first(one.words for one in line.said.clauses if one.zone is Zone.NARRATION) or []


def _dm_rolling_for(scene: Scene, line: Line) -> str | None:
    """A DM speaks as an NPC, and rolls under their own name."""
    if (
        not line.emoted
        or scene.sheets.owner(line.who)
        or not (line.declares or line.shows("attack", "defend"))
    ):
        return None
    after = first(one for one in scene.ahead() if one.dm and (one.is_d20 or one.emoted))
    return after.who if after and after.is_d20 else None


def _npc(scene: Scene, line: Line, against: Draft | None) -> str:
    meant = [*scene.people_in(line), *(against.targets if against else ())]
    name = first(who for who in meant if _is_free(scene, who)) or _described(scene, line, against)
    latest = last(scene.own.get(line.who, ()))
    name = name or (latest.actor if latest else f"{line.who}'s NPC")
    scene.handlers[name] = line.who
    return name


def _described(scene: Scene, line: Line, against: Draft | None) -> str | None:
    """An NPC with no name goes by what it is called, here or in the attack on it."""
    known = [who for who in scene.fighters if scene.handlers.get(who) == line.who]
    subject = _subject(line)
    if against:
        return _spoken_of(line, known) or _spoken_of(against.line, known) or subject or _object(against.line)
    if subject is None:
        return _spoken_of(line, known)
    return first(who for who in known if _is_same_foe(who.lower(), subject.lower())) or subject


def _is_same_foe(name: str, other: str) -> bool:
    return name.endswith(other) or other.endswith(name)


def _is_free(scene: Scene, who: str) -> bool:
    return who not in scene.rollers and who not in scene.cast.dms and not scene.sheets.owner(who)


def _spoken_of(line: Line, known: list[str]) -> str | None:
    return first(who for who in known if who.lower().split()[-1] in line.words)


def _subject(line: Line) -> str | None:
    """ "The tall bandit swings": the words between the article and the verb."""
    words = _story(line)
    if not words or words[0] not in _ARTICLES:
        return None
    phrase: list[str] = []
    for word in words[1 : _LONGEST_SUBJECT + 2]:
        if word in _LINKS or (phrase and word.endswith("s") and not phrase[-1].endswith("ing")):
            break
        if word not in _ARTICLES:
            phrase.append(word)
            if word.endswith("s") and not word.endswith("ss"):
                break
    return " ".join(phrase).capitalize() or None


def _object(line: Line) -> str | None:
    """ "…at the nearest bandit": the last word of the last such phrase."""
    for clause in reversed(line.said.clauses):
        words = clause.words
        for at in range(len(words) - 3, max(len(words) - 3 - _LONGEST_SUBJECT, -1), -1):
            if words[at] in ("at", "on") and words[at + 1] == "the" and words[-1].isalpha():
                return words[-1].capitalize()
    return None
