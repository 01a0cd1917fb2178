"""A counter is announced before the attack is rolled."""

from adjudicator.events import Event, seconds_between
from adjudicator.faults import Fault, Found, Rule, tag_mark
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for move in trace.moves:
        attack = move.root
        if move.kind != "counter" or not attack.throws:
            continue
        roll, word = attack.throws[0].event, attack.announced_counter.get(move.actor, move.event)
        if min(word.index, move.event.index) < roll.index:
            continue
        harmless, doubt = _excuse(trace, move, roll)
        before = attack.declined_counter.get(move.actor) or attack.reactions.get(move.actor)
        yield Fault(
            actor=move.actor,
            event=word if word.index < move.event.index and not word.said.question else move.event,
            evidence=[attack.event, attack.asked_counter, before, roll, move.event],
            moves=[move],
            marks=tag_mark(move),
            harmless=harmless,
            doubt=doubt,
            silence="turn",
            message=f"{move.actor} announced a counter after {attack.actor} had rolled the attack.",
        )


def _excuse(trace: Trace, move: Move, roll: Event) -> tuple[str | None, str | None]:
    """Why it is no fault, or else why it may not be."""
    options, attack = trace.options, move.root
    for earlier in (attack.declined_counter.get(move.actor), attack.reactions.get(move.actor)):
        if earlier and earlier.index < roll.index:
            return None, None
    asked = attack.asked_counter if attack.asked_counter and attack.asked_counter.index < roll.index else None
    least, most = seconds_between((attack.emotes or [attack.event])[-1], roll)
    rushed = not asked and most <= options.rushed_roll_seconds
    if not options.rushed_roll_excuses_counter:
        maybe = not asked and least <= options.rushed_roll_seconds
        return None, f"{attack.actor} may have rolled too soon to leave room for one" if maybe else None
    if rushed:
        return f"{attack.actor} rolled at once, without asking.", None
    if least >= options.counter_wait_seconds or (
        asked and seconds_between(asked, roll)[0] >= options.counter_wait_asked_seconds
    ):
        return None, None
    return None, f"the log's times do not show whether {move.actor} had a fair chance to announce it"


RULE = Rule("late-counter", check, topics=("counter",), yields_to=("counter-not-allowed",))
