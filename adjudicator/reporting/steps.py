"""Each action as the replay understood it, and the state after it."""

from itertools import pairwise
from operator import attrgetter

from adjudicator.replay.moves import Move, Throw
from adjudicator.replay.playing import has_hidden
from adjudicator.replay.trace import Trace
from adjudicator.report import Standing, Step, StepRoll
from adjudicator.scoresheet import GUARDS, Named, Rolled

_LINE, _LINE_OF_FACT = attrgetter("line"), attrgetter("place.line")
_MEETING = (*GUARDS, "counter")
_PURPOSES = {"stop": "attack", "cover": "defense", "stun-check": "check", "search": "spot"}
_DOING = {
    "stack": "stacks the turn",
    "skip": "lets the turn go by",
    "hide": "tries to hide",
    "escape": "tries to escape",
    "search": "searches",
    "stun-check": "tries to break free",
}
_ANSWERING = {
    "defense": "defends",
    "counter": "counters",
    "cover": "steps in",
    "stop": "tries to stop them",
    "spot": "looks",
}


def standings_at(trace: Trace, index: int, action: Move | None = None) -> list[Standing]:
    effects, pools = trace.conditions[action] if action else {}, trace.pools
    return [
        Standing(who, pools[who, "hp"].at(index), pools[who, "cp"].at(index), tuple(effects.get(who, ())))
        for who in trace.fighters
    ]


def steps_of(trace: Trace) -> list[Step]:
    actions = [one for one in trace.actions if not one.void or one.claim("withdrawn")] or trace.actions
    ends = [max(later.index - 1, one.index) for one, later in pairwise(actions)]
    return [_step(trace, *pair) for pair in zip(actions, [*ends, trace.turns[-1].end], strict=True)]


def lines_naming(trace: Trace) -> dict[str, list[int]]:
    lines: dict[str, list[int]] = {}
    for named in trace.facts(Named):
        lines.setdefault(named.name, []).append(named.place.line)
    return lines


def _step(trace: Trace, action: Move, end: int) -> Step:
    answers = [one for one in action.answers if not one.void]
    turn, lines, rolls, wounds = trace.turn_of[action], [], [], []
    for move in (action, *answers):
        lines += _lines(move)
        rolls += _rolls(trace, move)
        for one in () if move.kind == "support" else trace.wounds.get(move, ()):
            # The ticks of later turns are no part of it.
            if one.amount and (one.index <= turn.end or not one.tick):
                wounds.append((one.who, -one.amount))
    return Step(
        round=turn.round,
        turn=turn.number,
        actor=action.actor,
        kind=action.kind,
        line=action.declared.place.line,
        lines=sorted(set(lines)),
        jutsu=[action.name] if action.named else [],
        free=action.free,
        targets=_targets(trace, action, answers),
        summary=_summary(action, answers, wounds),
        outcome=_outcome(trace, action),
        damage=wounds[0][1] if wounds else None,
        rolls=sorted(rolls, key=_LINE),
        sure=action.declared.hard and not (action.jutsu and action.named and not action.named.hard),
        state=standings_at(trace, end, action),
    )


def _targets(trace: Trace, action: Move, answers: list[Move]) -> list[str]:
    met = [one.declared.ally or one.actor for one in answers if one.kind in _MEETING]
    return list(dict.fromkeys(met or [who for who in action.declared.targets if who in trace.fighters]))


def _lines(move: Move) -> list[int]:
    facts = [*move.facts, *move.dice, *move.damages]
    for throw in move.throws:
        facts += (throw.rolled, *throw.totals)
    return [*map(_LINE, move.declared.emotes), *map(_LINE_OF_FACT, facts)]


def _summary(action: Move, answers: list[Move], wounds: list[tuple[str, int]]) -> str:
    using = f" with {action.name}" if action.named else ""
    if action.kind == "attack":
        doing = "makes a basic attack" if action.declared.basic else f"attacks{using}"
    elif action.kind == "support":
        doing = f"{'switches on' if action.ability else 'uses'} {action.name}"
    else:
        doing = _DOING[action.kind] + using
    sentences = [f"{action.actor} {doing}."]
    for answer in answers:
        ally = f" for {answer.declared.ally}" if answer.declared.ally else ""
        using = f" with {answer.name}" if answer.named else ""
        sentences.append(f"{answer.actor} {_ANSWERING[answer.kind]}{ally}{using}.")
    return " ".join(sentences + [f"{victim} takes {amount}." for victim, amount in wounds])


def _outcome(trace: Trace, action: Move) -> str | None:
    clashes = trace.clashes.get(action, [])
    if action.void:
        return "withdrawn"
    if action.kind == "stun-check":
        held = any(effect.startswith("stunned") for effect in trace.conditions[action][action.actor])
        return "failed" if held or action.claim("failed") else None
    if any(clash.winner is None for clash in clashes):
        return "tie"
    if action.kind == "hide" and clashes:
        return "hidden" if has_hidden(trace, action) else "found"
    if action.kind == "escape" and clashes:
        return "stopped" if trace.was_beaten(action) else "escaped"
    return _outcome_of_attack(trace, action)


def _outcome_of_attack(trace: Trace, action: Move) -> str | None:
    if trace.was_countered(action):
        return "countered"
    if action.kind != "attack":
        return None
    if victims := trace.victims[action]:
        return "hit" if any(victims.values()) else None
    return "miss" if action in trace.clashes else None


def _rolls(trace: Trace, move: Move) -> list[StepRoll]:
    found = [_d20(trace, move, throw) for throw in move.throws]
    for rolled in move.dice:
        total = move.damages[-1].value if move.damages and len(move.dice) == 1 else rolled.value
        purpose = "healing" if move.kind == "support" else "damage"
        found.append(_roll(move, rolled, purpose, None, total - rolled.natural, total))
    return found


def _d20(trace: Trace, move: Move, throw: Throw) -> StepRoll:
    rolled, bonuses = throw.rolled, trace.bonuses[move]
    modifier = bonuses[-1].modifier.value if bonuses and throw is move.throw else rolled.modifier
    purpose = _PURPOSES.get(move.kind, move.kind) if rolled.role == "first" else "reroll"
    told = throw.totals or rolled.shares
    bonus = throw.total - throw.natural - modifier if told and modifier is not None else None
    return _roll(move, rolled, purpose, modifier, bonus, throw.total)


def _roll(
    move: Move, rolled: Rolled, purpose: str, modifier: int | None, bonus: int | None, total: int
) -> StepRoll:
    line, dice = rolled.place.line, [die.value for die in rolled.dice if die.kept]
    return StepRoll(line, move.actor, purpose, dice, rolled.stat, modifier, bonus, total, rolled.source)
