"""Reads talk: who asked for what, who agreed, what a DM allowed, and what was not understood."""

from functools import lru_cache

from adjudicator.reader.fights.endings import How, ending_in
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import foreign_words
from adjudicator.reader.numbers.shares import KnownWords
from adjudicator.reader.scene import Scene, first, origin
from adjudicator.scoresheet import Act, Ended, Said, Topic, Unread
from parser.language.clauses import STORY, Clause
from parser.language.vocabulary import wordset

_TOPICS: dict[str, Topic] = {
    "swap": "swap", "stack": "stack", "spend": "stack", "reroll": "reroll", "tie": "reroll",
    "counter": "counter", "free": "free", "hide": "hide", "cap": "cap", "crit": "crit", "tick": "tick",
    "stun": "stun", "escape": "escape", "cover": "cover", "challenge": "fight", "decline-fight": "fight",
    "handover": "turn", "second": "turn", "init": "turn", "first": "turn", "skip": "turn", "forfeit": "turn",
}  # fmt: skip
_ACTS: dict[Act, tuple[str, ...]] = {
    "amends": ("fix",),
    "retracts": ("retract",),
    "cedes": ("handover", "forfeit"),
    "sheet-changed": ("levelled",),
}
_TURN_WORDS = wordset("turn turns twice action actions went skipped")
# How many lines later an answer may still be to a question.
_REACH = 6


def read_talk(scene: Scene, line: Line) -> None:
    if line.message.channel == "tell":
        scene.facts.append(Unread(*origin(line, False), what="tell"))
        return
    if scene.drafts and (how := ending_in(line)):
        said = origin(line, line.aside or how != "knock-out")
        scene.facts.append(Ended(*said, how=how, about=_who_ends(scene, line, how)))
    if remarks := _remarks_in(line):
        _read_remarks(scene, line, remarks)
    elif line.said.answer == "yes" and not line.declares:
        _say(scene, line, False, "agrees", _asked_about(scene, line))


def _remarks_in(line: Line) -> list[Clause]:
    remarks = [one for one in line.said.clauses if one.zone not in STORY]
    for named in line.tags:
        tag = named.clause
        remarks = [
            one for one in remarks if one is not tag and (one.stretch != tag.stretch or tag.zone != "bracket")
        ]
    if line.dm and not remarks and line.message.text[:1].isalpha() and not line.tags:
        # A DM's unmarked words may be a ruling, however much they read like narration.
        return line.said.clauses
    return remarks


def _read_remarks(scene: Scene, line: Line, remarks: list[Clause]) -> None:
    said, before = line.said, len(scene.facts)
    topics, about = _topics(line, remarks), tuple(scene.people_in(line)) if said.people else ()
    if said.answer or "permit" in line.shows or "decline-fight" in line.says:
        _read_answer(scene, line, topics, about)
    if said.question:
        _say(scene, line, True, "asks", topics, about)
    for act, cues in _ACTS.items() if line.says else ():
        if not line.says.isdisjoint(cues) and not (act == "retracts" and line.tags):
            _say(scene, line, True, act, topics, about)
    if topics and len(scene.facts) == before:
        _say(scene, line, True, "remarks", topics, about)
    if _is_obscure(scene, line, remarks, understood=len(scene.facts) > before):
        scene.facts.append(Unread(*origin(line, False), what="remark", topics=topics, about=about))


def _say(
    scene: Scene, line: Line, sure: bool, act: Act, topics: frozenset[Topic], about: tuple[str, ...] = ()
) -> None:
    said = Said(*origin(line, sure), act=act, topics=topics, about=about)
    scene.facts.append(said)
    scene.talk.append(said)


def _topics(line: Line, remarks: list[Clause]) -> frozenset[Topic]:
    topics: list[Topic] = []
    for one in remarks:
        if one.cues or one.denied:
            topics += [_TOPICS[cue] for cue in (*one.cues, *one.denied) if cue in _TOPICS]
        if not _TURN_WORDS.isdisjoint(one.words) or one.words[-2:] == ["my", "go"]:
            topics.append("turn")
    if line.said.question and any(named.names and named.clause.question for named in line.said.named):
        topics.append("swap")
    return _shared(*topics)


@lru_cache(maxsize=1024)
def _shared(*topics: Topic) -> frozenset[Topic]:
    """Even an empty set takes more memory than the fact that holds it."""
    return frozenset(topics)


def _read_answer(scene: Scene, line: Line, topics: frozenset[Topic], about: tuple[str, ...]) -> None:
    said = line.said
    # "Sure, init 8" answers the challenge.
    answered = topics if topics - {"turn"} else _shared(*topics, *_asked_about(scene, line))
    if "decline-fight" in line.says:
        _say(scene, line, line.aside, "refuses", _shared("fight"))
    elif "permit" in line.shows and "permit" not in said.denied and _may_rule(scene, line):
        _say(scene, line, True, "allows", answered, about)
    elif said.answer:
        yes: Act = "allows" if line.dm else "agrees"
        _say(scene, line, _is_firm(line, topics), yes if said.answer == "yes" else "refuses", answered, about)


def _may_rule(scene: Scene, line: Line) -> bool:
    """Without a roster, any onlooker may be a DM."""
    unknown = not (scene.cast.dms or scene.cast.names.dms) and line.who not in scene.rollers
    return line.dm or (unknown and "permit" in line.says)


def _is_firm(line: Line, topics: frozenset[Topic]) -> bool:
    said = line.said
    firm = line.says_any("agree", "refuse", "permit") or (
        said.answer == "no" and bool(topics and said.denied)
    )
    # A no beside the bare word "fight" may be to anything.
    firm &= said.answer == "yes" or topics != {"fight"}
    return firm or sum(len(one.words) for one in said.clauses) <= 2


def _asked_about(scene: Scene, line: Line) -> frozenset[Topic]:
    """What an answer that names no topic is an answer to."""
    since = max(line.index - _REACH, scene.exchange[0].line.index - 4 if scene.exchange else 0)
    others = [one for one in scene.talk if one.who != line.who and one.index >= since]
    others = [one for one in others if one.who in scene.rollers or one.who in scene.cast.dms] or others
    asked = [one for one in others if one.act == "asks"] or [one for one in others if one.topics]
    return asked[-1].topics if asked else frozenset()


def _is_obscure(scene: Scene, line: Line, remarks: list[Clause], understood: bool) -> bool:
    """Whether some part of it says more than the reader took from it."""
    numbered = {found.clause for found in line.said.sums}
    known = KnownWords(scene, line)
    for clause in remarks:
        if (
            clause.cues
            or clause.denied
            or clause in numbered
            or any(one.cost_span in clause.spans for one in line.tags)
        ):
            if len(clause.words) > 2 and foreign_words(clause, known) > 2:
                return True
        elif len(clause.words) > 1 + 2 * understood or foreign_words(clause, known) > understood:
            return True
    return False


def _who_ends(scene: Scene, line: Line, how: How) -> str | None:
    speaker = None if line.dm else line.who
    named = [who for who in scene.people_in(line) if who in scene.fighters]
    if how == "won":
        near = [
            who
            for word, one, _ in line.said.people
            if "winner" in one.cues
            for who in scene.cast.called(word)
        ]
        return first(who for who in (*near, *named) if who in scene.fighters)
    if how != "knock-out":
        return speaker if how == "surrender" else None
    return _who_is_down(scene, line, named)


def _who_is_down(scene: Scene, line: Line, named: list[str]) -> str | None:
    zero = first(one for one in line.said.sums if one.unit == "hp" and one.result == 0)
    if others := scene.cast.called(zero.about) if zero else named:
        return others[0]
    return None if line.dm or (zero and zero.about == "you") else line.who
