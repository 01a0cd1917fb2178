"""A counter is announced before the attack is rolled."""

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.scoresheet import Fact, Rolled


def check(trace: Trace) -> Found:
    for move in trace.moves:
        attack = move.root
        if (
            move.kind != "counter"
            or attack.throw is None
            or (move.replaces and move.replaces.kind == "counter")
        ):
            continue
        rolled, word = attack.throw.rolled, attack.claim("counter-announced", move.player)
        first = min(
            (move.index, *(place.index for place in move.declared.emotes), *([word.index] if word else []))
        )
        if first < rolled.index:
            continue
        defended = (
            one.declared for one in attack.answers if one.actor == move.actor and one.kind == "defense"
        )
        passed_up = next(
            (
                one
                for one in (attack.claim("counter-declined", move.player), *defended)
                if one and one.index < rolled.index
            ),
            None,
        )
        asked = attack.claim("counter-asked")
        harmless, premise = (
            (None, None)
            if passed_up
            else _by_the_clock(trace, move, rolled, asked if asked and asked.index < rolled.index else None)
        )
        yield Fault(
            actor=move.player,
            at=word if word and word.hard and word.index < move.index else move.declared,
            facts=[move.declared, rolled, passed_up],
            context=[attack.declared, asked],
            premises=[premise],
            absences=[
                Absence(passed_up.index + 1 if passed_up else attack.index, rolled.index, [move.player])
            ],
            move=move,
            harmless=harmless,
            message=f"{move.actor} announced a counter after {attack.actor} had rolled the attack.",
        )


def _by_the_clock(
    trace: Trace, move: Move, rolled: Rolled, asked: Fact | None
) -> tuple[str | None, Premise | None]:
    options, attack = trace.options, move.root
    least, most = rolled.place.seconds_since((attack.declared.place, *attack.declared.emotes)[-1])
    if not options.rushed_roll_excuses_counter:
        room = asked is not None or least > options.rushed_roll_seconds
        return None, Premise(f"{attack.actor} may have rolled too soon to leave room for one", room)
    if asked is None and most <= options.rushed_roll_seconds:
        return f"{attack.actor} rolled at once, without asking.", None
    waited = (
        asked is not None and rolled.place.seconds_since(asked.place)[0] >= options.counter_wait_asked_seconds
    )
    unclear = f"the log's times do not show whether {move.actor} had a fair chance to announce it"
    return None, Premise(unclear, waited or least >= options.counter_wait_seconds)


RULE = Rule("late-counter", check, topics=("counter",), yields_to=("counter-not-allowed",))
