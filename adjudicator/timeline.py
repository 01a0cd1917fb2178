"""Words a replayed fight for its report: the steps, the transcript and what could not be placed."""

from adjudicator.events import Event
from adjudicator.replay.moves import GUARDS, STRIKES, Move, Throw
from adjudicator.replay.trace import Trace
from adjudicator.report import Coverage, Quote, Step, StepRoll, Unplaced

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


def steps_of(trace: Trace) -> list[Step]:
    return [_step(trace, action) for action in trace.actions]


def _step(trace: Trace, action: Move) -> Step:
    moves, turn = (action, *action.answers), trace.turn_of[action]
    events = [event for move in moves for event in events_of(move)]
    wounds = [wound for move in moves for wound in trace.wounds.get(move, ())]
    targets = [
        answer.for_ally or answer.actor for answer in action.answers if answer.kind in (*GUARDS, "counter")
    ]
    return Step(
        round=turn.round,
        turn=turn.number,
        actor=action.actor,
        kind=action.kind,
        line=action.event.message.line,
        lines=sorted({event.message.line for event in events}),
        jutsu=[action.use.name] if action.use else [],
        free=action.free,
        targets=list(
            dict.fromkeys(targets or (who for who in action.targets if who in trace.scene.fighters))
        ),
        summary=_summary(action, wounds),
        outcome=_outcome(trace, action),
        damage=wounds[0][1] if wounds else None,
        rolls=sorted((roll for move in moves for roll in _rolls(move)), key=lambda roll: roll.line),
        sure=not any(move.doubt or (move.use and move.jutsu and not move.use.sure) for move in moves),
        state=trace.states[action],
    )


def events_of(move: Move) -> list[Event]:
    events = [move.event, *move.emotes, *(move.damage.events if move.damage else ())]
    for throw in move.throws:
        events += [throw.event, *(tally.event for tally in throw.tallies)]
    return events


def _summary(action: Move, wounds: list[tuple[str, int | None, int | None]]) -> str:
    using = f" with {action.name}" if action.use else ""
    if action.kind == "attack":
        doing = f"attacks{using}" if action.use or not action.basic else "makes a basic attack"
    elif action.kind == "support":
        doing = f"{'switches on' if action.switches_on else 'uses'} {action.name}"
    else:
        doing = _DOING[action.kind] + using
    sentences = [f"{action.actor} {doing}."]
    for answer in action.answers:
        ally = f" for {answer.for_ally}" if answer.for_ally else ""
        sentences.append(
            f"{answer.actor} {_ANSWERING[answer.kind]}{ally}{f' with {answer.name}' if answer.use else ''}."
        )
    sentences += [f"{victim} takes {amount}." for victim, amount, _ in wounds if amount]
    return " ".join(sentences)


def _outcome(trace: Trace, action: Move) -> str | None:
    if action.withdrawn:
        return "withdrawn"
    if action.kind == "stun-check":
        held = next(one for one in trace.states[action] if one.name == action.actor).effects
        return (
            "failed"
            if any(effect.startswith("stunned") for effect in held) or action.remarked("failed")
            else None
        )
    clashes = trace.clashes.get(action, [])
    if not clashes:
        return "hit" if action in trace.wounds else None
    if not all(clash.sure for clash in clashes):
        return None
    if any(clash.played == "tie" for clash in clashes):
        return "tie"
    won = [clash.played == "action" for clash in clashes]
    if action.kind != "attack":
        words = {"hide": ("found", "hidden"), "escape": ("stopped", "escaped")}.get(action.kind)
        return words[all(won)] if words else None
    if any(clash.answer.kind == "counter" and clash.played == "answer" for clash in clashes):
        return "countered"
    return "hit" if action in trace.wounds else "miss"


def _rolls(move: Move) -> list[StepRoll]:
    found = [_d20(move, throw) for throw in move.throws]
    if move.damage:
        for event in move.damage.rolls:
            assert event.roll
            last = event is move.damage.rolls[-1] and len(move.damage.rolls) == 1
            total = move.damage.tallies[-1].total if last and move.damage.tallies else event.roll.total
            dice = [die.value for die in event.roll.dice if die.kept]
            found.append(
                StepRoll(
                    line=event.message.line,
                    roller=move.actor,
                    purpose="healing" if move.kind == "support" else "damage",
                    dice=dice,
                    stat=None,
                    modifier=None,
                    bonus=total - sum(dice),
                    total=total,
                    source=event.roll.source,
                )
            )
    return found


def _d20(move: Move, throw: Throw) -> StepRoll:
    roll = throw.roll
    modifier = roll.modifier if roll.modifier is not None else roll.terms[0].value if roll.terms else None
    known = throw.complete and modifier is not None
    return StepRoll(
        line=throw.event.message.line,
        roller=move.actor,
        purpose="reroll" if throw.role in ("tie", "again") else _PURPOSES.get(move.kind, move.kind),
        dice=[die.value for die in roll.dice if die.kept],
        stat=roll.stat,
        modifier=modifier,
        bonus=throw.total - throw.natural - (modifier or 0) if known else None,
        total=throw.total,
        source=roll.source,
    )


def transcript_of(trace: Trace, evidence: set[int]) -> list[Quote]:
    """What the combatants and DMs said. A bystander is quoted only as evidence, and a Tell never."""
    quotes: dict[str, Quote] = {}
    for event in trace.scene.events:
        message = event.message
        inside = event.who in trace.scene.fighters or (event.dm and message.channel not in ("dm", "whisper"))
        if message.channel != "tell" and (inside or message.line in evidence) and message.key not in quotes:
            quotes[message.key] = Quote(
                message.key,
                message.line,
                event.who,
                message.channel,
                message.text,
                message.earlier,
                message.deleted,
            )
    # A roll that a DM gave to a later emote was replayed out of its place.
    return sorted(quotes.values(), key=lambda quote: quote.line)


def coverage_of(trace: Trace) -> Coverage:
    scene = trace.scene
    rolls = sum(event.roll is not None and event.who in scene.fighters for event in scene.events)
    rolls += sum(event.roll is None and event.who in scene.fighters for event, _ in scene.unplaced)
    lost = [
        Unplaced(event.message.line, "roll", f"{event.who}'s roll was left out: {reason}.")
        for event, reason in scene.unplaced
        if event.who in scene.fighters
    ]
    last = trace.turns[-1]
    unrolled = [
        Unplaced(move.event.message.line, "action", f"No roll was found for {move.actor}'s attack.")
        for move in trace.moves
        if move.kind in STRIKES
        and not (move.throws or move.withdrawn or move.root.withdrawn)
        and trace.turn_of[move] is not last
    ]
    return Coverage(
        rolls=rolls,
        rolls_placed=rolls - len(lost),
        actions=len(trace.actions),
        actions_placed=max(len(trace.actions) - len(unrolled), 0),
        unplaced=sorted([*lost, *unrolled], key=lambda one: one.line),
    )
