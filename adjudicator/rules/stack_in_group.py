"""Stacking is for duels, unless the ruleset lets everyone agree to it."""

from adjudicator.faults import Fault, Found, Rule
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    entered: dict[str, int] = {
        who: -1 for who, one in trace.opening.initiatives.items() if one.roll or trace.sheet(who)
    }
    for move in trace.moves:
        # Whoever acts in the first round was in the fight from its start.
        entered.setdefault(move.actor, -1 if trace.turn_of[move].round == 1 else move.event.index)
    for move in trace.actions:
        if move.kind != "stack":
            continue
        present = [who for who, index in entered.items() if index < move.event.index]
        if len(present) > 2:
            turn = trace.turn_of[move]
            agreeable = trace.options.group_stack_by_agreement
            earlier = [
                other
                for other in trace.moves[:200]
                if other.event.index < move.event.index and other.event.said.has("summon")
            ]
            yield Fault(
                actor=move.actor,
                event=move.event,
                moves=[move],
                waits=agreeable,
                silence="history" if agreeable else None,
                window=(turn.previous.start if turn.previous else 0, trace.end_of(turn))
                if agreeable
                else None,
                doubt="one of the three may be a summon"
                if earlier and len(present) == 3 and len(trace.opening.initiatives) < 3
                else None,
                message=f"{move.actor} stacked in a fight of {len(present)}.",
            )


RULE = Rule("stack-in-group", check, topics=("stack",), agreeable=True)
