"""Reads what players claim about a move in words: that it hit, that it was a crit, that it is withdrawn."""

from adjudicator.reader.damage import has_lost, victims_of
from adjudicator.reader.line import Line
from adjudicator.reader.roles import may_still_counter
from adjudicator.reader.scene import Draft, Scene, origin
from adjudicator.reader.shares import known_words
from adjudicator.reader.wording import is_plain
from adjudicator.scoresheet import STRIKES, Resisted
from parser.language.clauses import Clause, Zone
from parser.language.folding import words_of
from parser.language.lexicon import core_words
from parser.language.vocabulary import STATS


def read_claims(scene: Scene, line: Line) -> None:
    said = line.said
    if said.said or said.told or said.denied:
        for reading in (
            _outcome,
            _own_strike,
            _stun,
            _check,
            _vanishing,
            _dropped,
            _withdrawn,
            _further_action,
        ):
            reading(scene, line)
    _counter_talk(scene, line)


def _is_plain(scene: Scene, line: Line, cue: str) -> bool:
    clauses = [one for one in line.said.clauses if cue in one.cues or cue in one.denied]
    return any(is_plain(one, known_words(scene, line), slack=1) for one in clauses)


def _settling(scene: Scene, line: Line) -> list[Draft]:
    """The rolled actions that a remark may be about."""
    actions = [one for one in scene.exchange if one.throws or any(a.throws for a in one.answers)]
    return actions or [one for one in scene.earlier if one.throws and line.declares]


def _outcome(scene: Scene, line: Line) -> None:
    said, actions = line.said, _settling(scene, line)
    hit, miss = "hit" in said.said, "miss" in said.said or "hit" in said.denied
    if not actions:
        return
    action = actions[-1]
    if "tie" in said.said:
        scene.claim(action, line, "tie")
    if hit == miss or action.kind not in ("attack", "escape"):
        return
    back = next((one for one in action.answers if one.kind in STRIKES and not one.void), None)
    strike = back if back and (back.actor == line.who or action.kind == "escape") else action
    sure = len(actions) == 1 and _is_plain(scene, line, "hit" if hit or "hit" in said.denied else "miss")
    if len(actions) > 1:
        strike = next((one for one in reversed(actions) if has_lost(one) == miss), strike)
    scene.claim(strike, line, "hit" if hit else "miss", sure)


def _own_strike(scene: Scene, line: Line) -> None:
    said = line.said
    strikes = [one for one in scene.current(line.who, earlier=True) if one.kind in STRIKES]
    if not strikes:
        return
    rolled = [one for one in strikes if one.throws]
    if "crit" in said.said and rolled:
        fresh = [one for one in rolled if one.root in scene.exchange] or rolled
        scene.claim(
            max(fresh, key=lambda one: one.throws[0].natural), line, "crit", _is_plain(scene, line, "crit")
        )
    if "unpaid" in said.said and rolled and not rolled[-1].paid and any(map(_is_of_chakra, said.clauses)):
        scene.claim(rolled[-1], line, "unpaid", _is_plain(scene, line, "unpaid"))
    if "uncounterable" in said.said:
        scene.claim(strikes[-1], line, "uncounterable")


def _is_of_chakra(clause: Clause) -> bool:
    """A counter may also cost, or not cost, a turn."""
    vague = "counter" in clause.cues or not {"turn", "it"}.isdisjoint(clause.words[-2:])
    return "unpaid" in clause.cues and (not vague or "cp" in clause.words)


def _stun(scene: Scene, line: Line) -> None:
    said = line.said
    freed = "freed" in said.said or ("stun" in said.denied and _is_plain(scene, line, "stun"))
    # In "stunned for two rounds, INT to snap out of it" nobody is freed yet.
    freed &= not ("stun" in said.said and any(one.unit in ("rounds", "dc") for one in said.sums))
    if "stun" not in said.said and not freed:
        return
    landed = [one for one in scene.current() if one.kind in STRIKES and one.use and not has_lost(one)]
    stunning = [one for one in landed if one.throws and (one.jutsu is None or one.jutsu.stun)]
    draft = stunning[-1] if stunning else next(reversed(scene.stuns), None)
    if draft is None:
        return
    if freed:
        scene.claim(draft, line, "freed", _is_plain(scene, line, "freed"))
        for who in victims_of(scene, draft):
            scene.held.pop(who, None)
        return
    scene.claim(draft, line, "stunned", _is_plain(scene, line, "stun"))
    if stunning:
        scene.stuns.append(draft)
        scene.held.update(dict.fromkeys(victims_of(scene, draft), draft))
        stats = tuple(dict.fromkeys(STATS[w] for one in said.clauses for w in one.words if w in STATS))
        if stats and draft.actor == line.who:
            scene.facts.append(Resisted(**origin(line, True), move=draft.number, dc=None, stats=stats))


def _check(scene: Scene, line: Line) -> None:
    said = line.said
    check = next((one for one in reversed(scene.exchange) if one.kind == "stun-check"), None)
    if check is None or any(
        one.line.index < line.index for one in scene.exchange if one.number > check.number
    ):
        return
    if "failed" in said.said or "passed" in said.denied or ("stun" in said.said and "freed" not in said.said):
        scene.claim(check, line, "failed")
    elif cue := next((cue for cue in ("passed", "freed") if cue in said.said), None):
        scene.claim(check, line, "passed", _is_plain(scene, line, cue))
        scene.held.pop(check.actor, None)


def _vanishing(scene: Scene, line: Line) -> None:
    said = line.said
    gone = said.has("left") and "failed" not in said.said
    for action in (*scene.earlier, *scene.exchange):
        if action.kind == "hide" and "hidden" in said.said:
            scene.claim(action, line, "hidden")
        elif action.kind == "escape" and gone and action.actor == line.who and line is not action.line:
            scene.claim(action, line, "left", "left" in said.said)


def _names(clauses: list[Clause], draft: Draft) -> bool:
    words = {word for clause in clauses for word in clause.words}
    return draft.use is not None and not words.isdisjoint(core_words(words_of(draft.use.name)))


def _dropped(scene: Scene, line: Line) -> None:
    said = line.said
    if not (said.has("drop") or said.has("expire") or "swap" in said.said):
        return
    running = [one for one in scene.own.get(line.who, ()) if one.kind == "support" and one.line is not line]
    ending = [
        one
        for one in said.clauses
        if "drop" in one.cues or ("expire" in one.cues and one.zone is not Zone.NARRATION)
    ]
    named = [one for one in running if _names(ending, one)]
    unnamed = (
        "drop" in said.said
        or "swap" in said.said
        or ("drop" in said.told and any(one.line is line for one in scene.exchange if one.kind == "support"))
    )
    for draft in named or running[-1:] * unnamed:
        scene.claim(draft, line, "dropped", sure=bool(named) and "drop" in said.said)


def _withdrawn(scene: Scene, line: Line) -> None:
    if "retract" not in line.said.said:
        return
    moves = [one for one in scene.current(line.who) if one.line is not line]
    draft = next((one for one in reversed(moves) if _names(line.said.clauses, one)), None) or next(
        reversed(moves), None
    )
    if draft is None or (len(draft.throws) > 1 and not _names(line.said.clauses, draft)):
        return
    contested = draft.opponent is not None and bool(draft.opponent.throws) and bool(line.said.sums)
    if _names(line.said.clauses, draft) or not draft.throws or not (draft.dice or contested):
        draft.void = True
        scene.claim(draft, line, "withdrawn", _names(line.said.clauses, draft) or not draft.throws)


def _further_action(scene: Scene, line: Line) -> None:
    said, own = line.said, scene.current(line.who)
    if not own:
        return
    if "spend" in said.said or (said.has("stack") and own[-1].kind != "stack"):
        scene.claim(own[-1], line, "stack-spent", "spend" in said.said)
    # In the story, each turn's attack is "another".
    further = any(
        "second" in one.cues and (one.zone is not Zone.NARRATION or "another" not in one.words)
        for one in said.clauses
    )
    if further and said.has("second") and (line is own[-1].line or not (line.emoted or said.sums)):
        scene.claim(own[-1], line, "follow-up")


def _counter_talk(scene: Scene, line: Line) -> None:
    said = line.said
    attack = next((one for one in reversed(scene.exchange) if one.kind == "attack" and not one.void), None)
    if attack is None:
        return
    if scene.player(attack.actor) == line.who:
        if "counter" in said.asked:
            scene.claim(attack, line, "counter-asked")
        elif line is attack.line and "counter" in said.said:
            scene.claim(attack, line, "counter-announced")
        return
    own = attack.answer_of(line.who)
    if own and own.throws and not may_still_counter(attack, line.who):
        return
    if not scene.is_aimed_at(attack, line.who) and not said.said >= {"counter"}:
        return
    spoken = any(who == line.who and claim.startswith("counter") for who, claim in attack.claims)
    answer = said.answer if attack.claimed("counter-asked") and not spoken else None
    if "counter" in said.denied or (answer == "no" and "counter" not in said.said):
        scene.claim(attack, line, "counter-declined")
    elif "counter" in said.said or (
        "counter" in said.asked and not line.declares and _names_a_jutsu_next(scene, line)
    ):
        if _will_strike(scene, line):
            scene.claim(attack, line, "counter-announced", "counter" in said.said)
    elif answer == "yes" and "agree" not in said.said and _will_strike(scene, line):
        scene.claim(attack, line, "counter-announced", False)


def _names_a_jutsu_next(scene: Scene, line: Line) -> bool:
    following = next(
        (one for one in scene.ahead() if one.who == line.who and (one.emoted or one.is_d20)), None
    )
    return following is not None and following.declares


def _will_strike(scene: Scene, line: Line) -> bool:
    """Whether the talk of a counter is followed by one."""
    following = next(
        (one for one in scene.ahead() if one.who == line.who and (one.emoted or one.tags or one.is_d20)), None
    )
    return line.declares or (following is not None and not following.said.has("defend"))
