"""Reads talk: who asked for what, who agreed, what a DM allowed, and what was not understood."""

from functools import lru_cache

from adjudicator.reader.fights.endings import How, ending_in
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import foreign_words
from adjudicator.reader.numbers.shares import known_words
from adjudicator.reader.scene import Scene, first, origin
from adjudicator.scoresheet import Act, Ended, Said, Topic, Unread
from parser.language.clauses import Clause, Zone
from parser.language.vocabulary import wordset

_TOPICS: dict[str, Topic] = {
    "swap": "swap", "stack": "stack", "spend": "stack", "reroll": "reroll", "tie": "reroll",
    "counter": "counter", "free": "free", "hide": "hide", "cap": "cap", "crit": "crit", "tick": "tick",
    "stun": "stun", "escape": "escape", "cover": "cover", "challenge": "fight", "decline-fight": "fight",
    "handover": "turn", "second": "turn", "init": "turn", "first": "turn", "skip": "turn", "forfeit": "turn",
}  # fmt: skip
_TURN_WORDS = wordset("turn turns twice action actions went skipped")
# How many lines later an answer may still be to a question.
_REACH = 6


def read_talk(scene: Scene, line: Line) -> None:
    if line.message.channel == "tell":
        scene.facts.append(Unread(**origin(line, False), what="tell"))
        return
    _read_ending(scene, line)
    remarks = [one for one in line.said.clauses if _is_remark(line, one)]
    if line.dm and not remarks and line.message.text[:1].isalpha() and not line.tags:
        # A DM's unmarked words may be a ruling, however much they read like narration.
        remarks = line.said.clauses
    if not remarks:
        if line.said.answer == "yes" and not line.declares:
            _say(scene, Said(**origin(line, False), act="agrees", topics=_asked_about(scene, line)))
        return
    topics, about = _topics(line, remarks), tuple(scene.people_in(line))
    acts = _acts(scene, line, topics, about)
    for said in acts:
        _say(scene, said)
    if _is_obscure(scene, line, remarks, bool(acts)):
        scene.facts.append(Unread(**origin(line, False), what="remark", topics=topics, about=about))


def _is_remark(line: Line, clause: Clause) -> bool:
    if clause.zone in (Zone.NARRATION, Zone.SPEECH):
        return False
    tagged = (named.clause for named in line.tags)
    return not any(
        one is clause or (one.stretch == clause.stretch and one.zone is Zone.BRACKET) for one in tagged
    )


def _say(scene: Scene, said: Said) -> None:
    scene.facts.append(said)
    scene.talk.append(said)


def _topics(line: Line, remarks: list[Clause]) -> frozenset[Topic]:
    topics = {_TOPICS[cue] for one in remarks for cue in (*one.cues, *one.denied) if cue in _TOPICS}
    if any(not _TURN_WORDS.isdisjoint(one.words) or one.words[-2:] == ["my", "go"] for one in remarks):
        topics.add("turn")
    if line.said.question and any(named.names and named.clause.question for named in line.said.named):
        topics.add("swap")
    return _shared(frozenset(topics))


@lru_cache(maxsize=1024)
def _shared(topics: frozenset[Topic]) -> frozenset[Topic]:
    """Even an empty set takes more memory than the fact that holds it."""
    return topics


def _asked_about(scene: Scene, line: Line) -> frozenset[Topic]:
    """What an answer that names no topic is an answer to."""
    since = max(line.index - _REACH, scene.exchange[0].line.index - 4 if scene.exchange else 0)
    others = [one for one in scene.talk if one.who != line.who and one.index >= since]
    others = [one for one in others if one.who in scene.rollers or one.who in scene.cast.dms] or others
    asked = [one for one in others if one.act == "asks"] or [one for one in others if one.topics]
    return asked[-1].topics if asked else frozenset()


def _acts(scene: Scene, line: Line, topics: frozenset[Topic], about: tuple[str, ...]) -> list[Said]:
    said = line.said
    acts: dict[Act, bool] = {
        "asks": said.question,
        "amends": line.says("fix"),
        "retracts": line.says("retract") and not line.tags,
        "cedes": line.says("handover") or line.says("forfeit"),
        "sheet-changed": line.says("levelled"),
    }
    plain = [Said(**origin(line, True), act=act, topics=topics, about=about) for act in acts if acts[act]]
    if answer := _answer(scene, line, topics, about):
        plain.insert(0, answer)
    if topics and not plain:
        return [Said(**origin(line, True), act="remarks", topics=topics, about=about)]
    return plain


def _answer(scene: Scene, line: Line, topics: frozenset[Topic], about: tuple[str, ...]) -> Said | None:
    said = line.said
    if line.says("decline-fight"):
        return Said(**origin(line, line.aside), act="refuses", topics=frozenset(("fight",)))
    firm = not said.said.isdisjoint(("agree", "refuse", "permit"))
    firm |= said.answer == "no" and bool(topics and said.denied)
    # "Sure, init 8" answers the challenge.
    answered = topics if topics - {"turn"} else _shared(topics | _asked_about(scene, line))
    # Without a roster, any onlooker may be a DM.
    unknown = not (scene.cast.dms or scene.cast.names.dms) and line.who not in scene.rollers
    may_rule = line.dm or (unknown and line.says("permit"))
    if may_rule and line.shows("permit") and "permit" not in said.denied:
        return Said(**origin(line, True), act="allows", topics=answered, about=about)
    if said.answer is None:
        return None
    # A no beside the bare word "fight" may be to anything.
    firm &= said.answer == "yes" or topics != {"fight"}
    sure = firm or sum(len(one.words) for one in said.clauses) <= 2
    yes: Act = "allows" if line.dm else "agrees"
    act = yes if said.answer == "yes" else "refuses"
    return Said(**origin(line, sure), act=act, topics=answered, about=about)


def _is_obscure(scene: Scene, line: Line, remarks: list[Clause], understood: bool) -> bool:
    """Whether some part of it says more than the reader took from it."""
    numbered = {found.clause for found in line.said.sums}
    costs = {named.cost_span for named in line.tags}
    known = known_words(scene, line)
    for clause in remarks:
        foreign = foreign_words(clause, known)
        if clause in numbered or not costs.isdisjoint(clause.spans) or clause.cues or clause.denied:
            if foreign > 2:
                return True
        elif foreign > understood or len(clause.words) > 1 + 2 * understood:
            return True
    return False


def _read_ending(scene: Scene, line: Line) -> None:
    if scene.drafts and (how := ending_in(line)):
        said = origin(line, line.aside or how != "knock-out")
        scene.facts.append(Ended(**said, how=how, about=_who_ends(scene, line, how)))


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
