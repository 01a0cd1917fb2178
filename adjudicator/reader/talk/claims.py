"""Reads what players claim about a move in words: that it hit, that it was a crit, that it is withdrawn."""

from collections.abc import Callable
from functools import lru_cache

from adjudicator.reader.drafts import Draft
from adjudicator.reader.lines.line import Line
from adjudicator.reader.lines.wording import is_plain
from adjudicator.reader.moves.roles import may_still_counter
from adjudicator.reader.numbers.damage import has_lost, victims_of
from adjudicator.reader.numbers.shares import KnownWords
from adjudicator.reader.scene import Scene, first, last
from adjudicator.scoresheet import STRIKES
from parser.language.clauses import Clause
from parser.language.folding import words_of
from parser.language.lexicon import core_words


def read_claims(scene: Scene, line: Line) -> None:
    said = line.said
    cues = line.shows | said.denied if said.denied else line.shows
    for reading in _readings_for(cues):
        reading(scene, line)
    if said.answer or "counter" in cues or "counter" in said.asked:
        _counter_talk(scene, line)


@lru_cache(maxsize=4096)
def _readings_for(cues: frozenset[str]) -> list[Callable[[Scene, Line], None]]:
    called_by = {
        _outcome: "hit miss tie",
        _own_strike: "crit unpaid uncounterable",
        _stun: "stun freed",
        _check: "passed failed stun freed",
        _vanishing: "hidden left escape",
        _dropped: "drop expire swap",
        _withdrawn: "retract",
        _sequel: "spend stack second",
    }
    return [reading for reading, own in called_by.items() if not cues.isdisjoint(own.split())]


def _is_plain(scene: Scene, line: Line, cue: str) -> bool:
    clauses = [one for one in line.said.clauses if cue in one.cues or cue in one.denied]
    return any(is_plain(one, KnownWords(scene, line), slack=1) for one in clauses)


def _outcome(scene: Scene, line: Line) -> None:
    actions = [one for one in scene.exchange if one.throws or one.is_met]
    if not actions and line.declares:
        actions = [one for one in scene.earlier if one.throws]
    if not actions:
        return
    if "tie" in line.says:
        scene.claim(actions[-1], line, "tie")
    hit, miss = "hit" in line.says, "miss" in line.says or "hit" in line.said.denied
    if not (hit or miss) and _is_told_as_a_miss(line, actions[-1]):
        scene.claim(actions[-1], line, "miss", sure=False)
    elif hit != miss and actions[-1].kind in ("attack", "escape"):
        sure = len(actions) == 1 and _is_plain(
            scene, line, "hit" if hit or "hit" in line.said.denied else "miss"
        )
        scene.claim(_strike_meant(line, actions, miss), line, "hit" if hit else "miss", sure)


def _is_told_as_a_miss(line: Line, attack: Draft) -> bool:
    """A defender's "Dodged." amid their story."""
    own = attack.answer_of(line.who)
    curt = any("miss" in one.cues and len(one.words) <= 2 for one in line.said.clauses)
    return curt and "miss" in line.shows and own is not None and own.kind == "defense" and bool(own.throws)


def _strike_meant(line: Line, actions: list[Draft], missed: bool) -> Draft:
    action = actions[-1]
    if len(actions) > 1 and (fitting := last(one for one in actions if has_lost(one) == missed)):
        return fitting
    back = first(one for one in action.answers if one.kind in STRIKES and not one.void)
    return back if back and (back.actor == line.who or action.kind == "escape") else action


def _own_strike(scene: Scene, line: Line) -> None:
    strikes = [one for one in scene.current(line.who, earlier=True) if one.kind in STRIKES]
    rolled = [one for one in strikes if one.throws]
    if "crit" in line.says and rolled:
        best = max(rolled, key=lambda one: (one.root in scene.exchange, one.throws[0].natural))
        scene.claim(best, line, "crit", _is_plain(scene, line, "crit"))
    if (
        "unpaid" in line.says
        and rolled
        and not rolled[-1].paid
        and any(map(_is_of_chakra, line.said.clauses))
    ):
        scene.claim(rolled[-1], line, "unpaid", _is_plain(scene, line, "unpaid"))
    if "uncounterable" in line.says and strikes:
        scene.claim(strikes[-1], line, "uncounterable")


def _is_of_chakra(clause: Clause) -> bool:
    """A counter may also cost, or not cost, a turn."""
    vague = "counter" in clause.cues or not {"turn", "it"}.isdisjoint(clause.words[-2:])
    return "unpaid" in clause.cues and (not vague or "cp" in clause.words)


def _stun(scene: Scene, line: Line) -> None:
    freed = _frees(scene, line)
    if not freed and "stun" not in line.says:
        return
    ruled = line.dm and bool(line.said.people)
    landed = last(one for one in scene.moves if (one.use or ruled) and _may_have_stunned(one))
    draft = landed or last(scene.stuns[-1:])
    if draft is None:
        return
    if freed:
        scene.claim(draft, line, "freed", _is_plain(scene, line, "freed"))
        for who in victims_of(scene, draft):
            scene.held.pop(who, None)
        return
    scene.claim(draft, line, "stunned", _is_plain(scene, line, "stun"))
    if landed:
        scene.stuns.append(draft)
        scene.held.update(dict.fromkeys(victims_of(scene, draft), draft))


def _frees(scene: Scene, line: Line) -> bool:
    # In "stunned for two rounds, INT to snap out of it" nobody is freed yet.
    if "stun" in line.says and any(one.unit in ("rounds", "dc") for one in line.said.sums):
        return False
    return "freed" in line.says or ("stun" in line.said.denied and _is_plain(scene, line, "stun"))


def _may_have_stunned(draft: Draft) -> bool:
    may_stun = draft.jutsu is None or bool(draft.jutsu.stun)
    return may_stun and draft.kind in STRIKES and bool(draft.throws) and not has_lost(draft)


def _check(scene: Scene, line: Line) -> None:
    check = last(one for one in scene.exchange if one.kind == "stun-check" or one.line.index < line.index)
    if check is None or check.kind != "stun-check":
        return
    held = "stun" in line.says and "freed" not in line.says
    if held or line.says_any("failed", "forfeit") or "passed" in line.said.denied:
        scene.claim(check, line, "failed")
    elif cue := first(filter(line.says_any, ("passed", "freed"))):
        scene.claim(check, line, "passed", _is_plain(scene, line, cue))
        scene.held.pop(check.actor, None)


def _vanishing(scene: Scene, line: Line) -> None:
    gone = ("left" in line.shows or "escape" in line.said.told) and "failed" not in line.says
    for action in (*scene.earlier, *scene.exchange):
        if action.kind == "hide" and "hidden" in line.says:
            scene.claim(action, line, "hidden")
        elif action.kind == "escape" and gone and action.actor == line.who and line is not action.line:
            scene.claim(action, line, "left", "left" in line.says)


def _names(clauses: list[Clause], draft: Draft) -> bool:
    words = {word for clause in clauses for word in clause.words}
    return draft.use is not None and not words.isdisjoint(core_words(words_of(draft.use.name)))


def _dropped(scene: Scene, line: Line) -> None:
    if not (line.shows_any("drop", "expire") or "swap" in line.says):
        return
    running = [one for one in scene.own.get(line.who, ()) if one.kind == "support" and one.line is not line]
    ending = [one for one in line.said.clauses if _ends_an_effect(one)]
    named = [one for one in running if _names(ending, one)]
    for draft in named:
        scene.claim(draft, line, "dropped", sure="drop" in line.says)
    replaced = "drop" in line.shows and any(
        one.line is line for one in scene.exchange if one.kind == "support"
    )
    if running and not named and (replaced or line.says_any("drop", "swap")):
        scene.claim(running[-1], line, "dropped", sure=False)


def _ends_an_effect(clause: Clause) -> bool:
    return "drop" in clause.cues or ("expire" in clause.cues and clause.zone != "narration")


def _withdrawn(scene: Scene, line: Line) -> None:
    if "retract" not in line.says:
        return
    moves = [one for one in scene.current(line.who) if one.line is not line]
    named = last(one for one in moves if _names(line.said.clauses, one))
    draft = named or last(moves)
    if draft and draft.throws and not named and scene.rolls_next(line.who):
        # Only the roll is disowned.
        return
    if draft and (named or not draft.throws or not _stands(draft, line)):
        scene.withdraw(draft)
        scene.claim(draft, line, "withdrawn", bool(named) or not draft.throws)


def _stands(draft: Draft, line: Line) -> bool:
    """What is taken back is then a second roll, its damage or a number, and not the move."""
    contested = draft.opponent is not None and draft.opponent.throws and line.said.sums
    return bool(draft.throws[1:] or draft.dice or contested)


def _sequel(scene: Scene, line: Line) -> None:
    """A further action, or one that a stack pays for."""
    own = last(scene.current(line.who))
    if own is None:
        return
    if "spend" in line.says or ("stack" in line.shows and own.kind != "stack"):
        scene.claim(own, line, "stack-spent", "spend" in line.says)
    if "second" in line.shows and (line is own.line or not (line.emoted or line.said.sums)):
        # In the story, each turn's attack is "another", and there are second swords and second thoughts.
        scene.claim(own, line, "follow-up", "second" in line.says)


def _counter_talk(scene: Scene, line: Line) -> None:
    attack = last(scene.attacks())
    if attack is None:
        return
    if attack.player != line.who:
        own = attack.answer_of(line.who)
        undecided = not (own and own.throws) or may_still_counter(attack, line.who)
        if undecided and ("counter" in line.says or scene.is_aimed_at(attack, line.who)):
            _counter_reply(scene, line, attack)
    elif "counter" in line.said.asked:
        scene.claim(attack, line, "counter-asked")
    elif line is attack.line and "counter" in line.says:
        # Not everyone types a question mark.
        answered = any(one.who != line.who and one.said.answer for one in scene.ahead()[:1])
        scene.claim(attack, line, "counter-asked" if answered else "counter-announced")


def _counter_reply(scene: Scene, line: Line, attack: Draft) -> None:
    spoken = any(who == line.who and claim.startswith("counter") for who, claim in attack.claims)
    answer = line.said.answer if attack.claimed("counter-asked") and not spoken else None
    if "counter" in line.said.denied or (answer == "no" and "counter" not in line.says):
        scene.claim(attack, line, "counter-declined")
    elif _will_strike(scene, line, accepted=answer == "yes" and "agree" not in line.says):
        scene.claim(attack, line, "counter-announced", "counter" in line.says)


def _will_strike(scene: Scene, line: Line, accepted: bool) -> bool:
    """Whether there is talk of a counter, and one follows."""
    meant = accepted or "counter" in line.says
    if line.declares or not (meant or "counter" in line.said.asked):
        return meant
    after = first(
        one for one in scene.ahead() if one.who == line.who and (one.emoted or one.tags or one.is_d20)
    )
    return after is not None and "defend" not in after.shows and (meant or after.declares)
