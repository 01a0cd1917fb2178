"""One stack is held at a time, and it buys one more action."""

from adjudicator.faults import Fault, Found, Rule, tag_mark
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    options = trace.options
    stacked: dict[str, Move] = {}
    for turn in trace.turns:
        who = turn.actor
        for move in turn.moves:
            if move.kind != "stack":
                continue
            earlier = turn.held or (stacked.get(who) if options.stack_once_per_fight else None)
            if earlier and earlier is not move:
                yield Fault(
                    actor=who,
                    event=move.event,
                    evidence=[earlier.event],
                    moves=[move],
                    order=True,
                    message=(
                        f"{who} stacked "
                        f"{'while still holding a stack' if turn.held else 'a second time in one fight'}."
                    ),
                )
            if not move.withdrawn:
                stacked[who] = move
        limit = options.actions_per_stacked_turn
        if turn.stack and len(turn.actions) > limit:
            moves = [action[0] for action in turn.actions]
            unknown = next((move for move in moves if move.use and not move.jutsu), None)
            yield Fault(
                actor=who,
                event=moves[limit].event,
                evidence=[turn.stack.event, *(move.event for move in moves)],
                moves=[moves[limit]],
                marks=[mark for move in moves for mark in tag_mark(move)],
                order=True,
                corrected=next((move.withdrawn for move in moves if move.withdrawn), None),
                doubt=f"{unknown.name} may be a free action" if unknown else None,
                message=f"{who} took {len(moves)} actions in a stacked turn. The limit is {limit}.",
            )


RULE = Rule("stack-limit", check, topics=("stack",))
