"""One stack is held at a time, and it buys one more action."""

from adjudicator.replay.turns import Turn
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, rule
from adjudicator.rules.kit.play import withdrawn_down_to


@rule("stack-limit", topics=["stack", "turn"])
def check(trace: Trace) -> Found:
    stacked: dict[str, Move] = {}
    for turn in trace.turns if trace.of_kind["stack"] else ():
        actions = turn.actions()
        for move in (one for one in actions if one.kind == "stack"):
            if earlier := turn.stack or stacked.get(turn.actor):
                yield _second_stack(trace, turn, move, earlier)
            if trace.options.stack_once_per_fight and not move.void:
                stacked[turn.actor] = move
        if turn.stack and len(actions) > trace.options.actions_per_stacked_turn:
            yield _overspent(trace, turn.stack, actions)


def _second_stack(trace: Trace, turn: Turn, move: Move, earlier: Move) -> Fault:
    who, how = turn.actor, "while still holding a stack" if turn.stack else "a second time in one fight"
    fault = Fault(move, move.declared, f"{who} stacked {how}.")
    fault.impact = Impact("It was a skipped turn, and gives no further action.")
    fault.cite(earlier.declared)
    since = trace.turns[trace.turn_of[earlier].number - 1 : turn.number] if turn.stack else ()
    own = (one for each in since for one in each.moves_and_answers() if one.player == who)
    if any(one.claim("stack-spent") for one in own if earlier.index < one.index < move.index):
        fault.doubt("they speak of spending it")
    # In a turn of theirs in between, a second action could have spent it.
    has_acted = bool(turn.stack and turn.last_own and earlier not in turn.last_own.moves)
    fault.needs_window(earlier.index + 1, move.index, who, turn=has_acted)
    return fault


def _overspent(trace: Trace, stack: Move, actions: list[Move]) -> Fault:
    limit = trace.options.actions_per_stacked_turn
    first, extra = actions[0], actions[limit]
    message = f"{extra.actor} took {len(actions)} actions in a stacked turn. The limit is {limit}."
    fault = Fault(extra, extra.declared, message, corrected=withdrawn_down_to(actions, limit))
    fault.cite(stack.declared)
    fault.go_by(*actions, may="be a free action", about=["action"])
    others = [who for who in trace.players if who != extra.actor]
    fault.needs_window(first.index, extra.index, *others, turn=extra.index != first.index)
    return fault
