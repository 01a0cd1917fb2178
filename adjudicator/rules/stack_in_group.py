"""Stacking is for duels, unless the ruleset lets everyone agree to it."""

from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule


def check(trace: Trace) -> Found:
    entered = dict.fromkeys(trace.initiatives, -1)
    for move in trace.moves:
        # Whoever acts in the first round was in the fight from its start.
        if move.declared.hard or move.throws:
            entered.setdefault(move.actor, -1 if trace.turn_of[move].round == 1 else move.index)
    agreeable = trace.options.group_stack_by_agreement
    for move in (one for one in trace.actions if one.kind == "stack"):
        present = [
            who for who, index in entered.items() if index < move.index and _counts(trace, who, move.index)
        ]
        players = [who for who in present if who in trace.players]
        if len(present) > 2:
            turn = trace.turn_of[move]
            yield Fault(
                actor=move.player,
                at=move.declared,
                premises=[
                    Premise(
                        "the DM may be running only one foe", len(players) > 1 or len(players) == len(present)
                    )
                ],
                absences=[Absence(move.index, move.index, [], ever=True)] * agreeable,
                agreeable=(turn.previous.start if turn.previous else 0, turn.end) if agreeable else None,
                move=move,
                message=f"{move.actor} stacked in a fight of {len(present)}.",
            )


def _counts(trace: Trace, who: str, index: int) -> bool:
    out = trace.out_since.get(who)
    fallen = (out is not None and out.index < index) or trace.pools[who, "hp"].at(index) == 0
    return not fallen and not trace.sheets.owner(who)


RULE = Rule("stack-in-group", check, topics=("stack",))
