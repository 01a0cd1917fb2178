"""Stacking is for duels, unless the ruleset lets everyone agree to it."""

from adjudicator.rules.kit import Fault, Found, Trace, rule


@rule("stack-in-group", topics=["stack"])
def check(trace: Trace) -> Found:
    entered = _entries(trace) if trace.of_kind["stack"] else {}
    for move in trace.of_kind["stack"]:
        present = [who for who, index in entered.items() if index < move.index]
        present = [who for who in present if _counts(trace, who, move.index)]
        if len(present) <= 2:
            continue
        fault = Fault(move, move.declared, f"{move.actor} stacked in a fight of {len(present)}.")
        fault.doubt("the DM may be running only one foe", unless=len({*present} & {*trace.players}) > 1)
        if trace.options.group_stack_by_agreement:
            turn = trace.turn_of[move]
            fault.agreeable = (turn.previous.start if turn.previous else 0, turn.end)
            fault.needs_window(move.index, move.index, ever=True)
        yield fault


def _entries(trace: Trace) -> dict[str, int]:
    """Where each came into the fight. Whoever acts in the first round was in it from its start."""
    entered = dict.fromkeys(trace.initiatives, -1)
    for move in trace.moves:
        if move.throws or (move.declared.hard and move.actor in trace.players and not move.is_unlisted):
            entered.setdefault(move.actor, -1 if trace.turn_of[move].round == 1 else move.index)
    return entered


def _counts(trace: Trace, who: str, index: int) -> bool:
    out = trace.out_since.get(who)
    fallen = (out is not None and out.index < index) or trace.pools[who, "hp"].at(index) == 0
    return not fallen and not trace.sheets.owner(who)
