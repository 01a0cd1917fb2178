"""Which fighter a message is about, where one person plays several: a companion's owner, or a DM."""

from adjudicator.reader.line import Line
from adjudicator.reader.scene import Draft, Scene
from parser.language.clauses import Zone
from parser.language.vocabulary import NUMBERS, wordset

_ARTICLES = wordset("the a an another one both each") | NUMBERS.keys()
_LINKS = wordset("and with of in on at from to who that is are has have")
_LONGEST_SUBJECT = 4


def actor_of(scene: Scene, line: Line, against: Draft | None = None) -> str:
    """Who makes the move in this message or roll."""
    if line.dm:
        return _npc(scene, line, against)
    if line.who not in scene.rollers and line.who not in scene.handlers and _dm_rolls_for(scene, line):
        scene.handlers[line.who] = next(later.who for later in scene.ahead() if later.is_d20 and later.dm)
    for word, clause, at in line.said.people:
        pet = next((name for name in scene.cast.called(word) if scene.sheets.owner(name) == line.who), None)
        alone = not {"and", "with"} & {*clause.words[max(at - 1, 1) : at], *clause.words[at + 1 : at + 2]}
        leads = at <= 1 and (clause.zone is not Zone.NARRATION or not line.tags or _is_first(line, word))
        if pet and alone and leads and clause.zone is not Zone.SPEECH:
            return pet
    pets = [who for who in against.targets if scene.sheets.owner(who) == line.who] if against else []
    return pets[0] if pets and against and line.who not in against.targets else line.who


def _is_first(line: Line, word: str) -> bool:
    return word in next(one for one in line.said.clauses if one.zone is Zone.NARRATION).words[:2]


def _dm_rolls_for(scene: Scene, line: Line) -> bool:
    """A DM speaks as an NPC, and rolls under their own name."""
    if scene.rollers.isdisjoint(scene.cast.dms) or not line.emoted or scene.sheets.owner(line.who):
        return False
    for later in scene.ahead():
        if later.dm and (later.is_d20 or later.emoted):
            return later.is_d20 and (line.declares or line.said.has("attack") or line.said.has("defend"))
    return False


def _npc(scene: Scene, line: Line, against: Draft | None) -> str:
    known = [who for who in scene.fighters if scene.handlers.get(who) == line.who]
    latest = [one.actor for one in scene.own.get(line.who, ())]
    aimed = [who for who in against.targets if _is_free(scene, who)] if against else []
    listed = [who for who in scene.people_in(line) if _is_free(scene, who)]
    spoken = _spoken_of(line, known) or (_spoken_of(against.line, known) if against else None)
    subject = _subject(line) or (_object(against.line) if against else None)
    if against is None and subject and not listed:
        spoken = next((who for who in known if _same_foe(who, subject)), None)
    name = next(iter((*listed, *aimed)), None) or spoken or subject or next(reversed(latest), None)
    name = name or f"{line.who}'s NPC"
    scene.handlers[name] = line.who
    return name


def _is_free(scene: Scene, who: str) -> bool:
    return who not in scene.rollers and who not in scene.cast.dms and not scene.sheets.owner(who)


def _spoken_of(line: Line, known: list[str]) -> str | None:
    words = {word for clause in line.said.clauses for word in clause.words}
    return next((who for who in known if who.lower().split()[-1] in words), None)


def _same_foe(name: str, subject: str) -> bool:
    return name.lower().endswith(subject.lower()) or subject.lower().endswith(name.lower())


def _subject(line: Line) -> str | None:
    """ "The tall bandit swings": the words between the article and the verb."""
    words = next((one.words for one in line.said.clauses if one.zone is Zone.NARRATION), [])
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
