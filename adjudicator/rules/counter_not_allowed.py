"""Some attacks cannot be countered, and some rulesets allow no counter on another's behalf."""

from adjudicator.events import Event
from adjudicator.faults import Fault, Found, Rule, tag_mark, unlisted
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.kind != "counter":
            continue
        attack = move.root
        said = attack.remarked("uncounterable", attack.actor)
        yield from unlisted([attack], "traits")
        if attack.has_trait("uncounterable") or (said and attack.use and not attack.jutsu):
            yield Fault(
                actor=move.actor,
                event=move.event,
                evidence=[attack.event, said],
                moves=[move],
                jutsu=[attack.use] if attack.jutsu else [],
                marks=[*tag_mark(attack), *tag_mark(move)],
                doubt=None if attack.jutsu else f"only {attack.actor}'s word says so",
                corrected=_given_up(move),
                message=f"{move.actor} countered {attack.name}, which cannot be countered.",
            )
        elif move.for_ally and not trace.options.counter_for_another:
            yield Fault(
                actor=move.actor,
                event=move.event,
                evidence=[attack.event],
                moves=[move],
                marks=tag_mark(move),
                corrected=_given_up(move),
                doubt=None
                if attack.targets == [move.for_ally] or move.event.said.has("cover")
                else "the attack may have been aimed at them too",
                message=f"{move.actor} countered an attack that was aimed at {move.for_ally}.",
            )


def _given_up(move: Move) -> Event | None:
    later = [
        event for event in move.root.remarks if event.who == move.actor and event.index > move.event.index
    ]
    return later[0] if later and not move.throws else None


RULE = Rule("counter-not-allowed", check, topics=("counter",))
