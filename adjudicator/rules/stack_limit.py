"""One stack is held at a time, and it buys one more action."""

from adjudicator.replay.impact import Impact
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Turn
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import entry_says_all


def check(trace: Trace) -> Found:
    options = trace.options
    stacked: dict[str, Move] = {}
    for turn in trace.turns:
        who, actions = turn.actor, turn.actions()
        for move in (one for one in actions if one.kind == "stack"):
            if earlier := turn.stack or (stacked.get(who) if options.stack_once_per_fight else None):
                yield Fault(
                    actor=who,
                    at=move.declared,
                    facts=[earlier.declared],
                    premises=[
                        Premise(
                            "they speak of spending it",
                            not turn.stack
                            or not any(
                                one.claim("stack-spent")
                                for one in trace.moves
                                if one.player == who and earlier.index < one.index < move.index
                            ),
                        )
                    ],
                    absences=[Absence(earlier.index + 1, move.index, [who], turn=_has_acted(turn, earlier))],
                    move=move,
                    impact=Impact("It was a skipped turn, and gives no further action."),
                    message=f"{who} stacked "
                    f"{'while still holding a stack' if turn.stack else 'a second time in one fight'}.",
                )
            if not move.void:
                stacked[who] = move
        limit = options.actions_per_stacked_turn
        if turn.stack and len(actions) > limit:
            extra = actions[limit]
            others = [one for one in trace.players if one != who]
            yield Fault(
                actor=who,
                at=extra.declared,
                facts=[turn.stack.declared, *(fact for move in actions for fact in move.facts)],
                premises=[entry_says_all(move, "be a free action", about=["action"]) for move in actions],
                absences=[
                    Absence(actions[0].index, extra.index, others, turn=extra.index != actions[0].index)
                ],
                move=extra,
                corrected=next((claim for move in actions if (claim := move.claim("withdrawn"))), None),
                message=f"{who} took {len(actions)} actions in a stacked turn. The limit is {limit}.",
            )


def _has_acted(turn: Turn, stack: Move) -> bool:
    """Whether they had a turn in between, in which a second action could have spent it."""
    return turn.stack is not None and turn.last_own is not None and stack not in turn.last_own.moves


RULE = Rule("stack-limit", check, topics=("stack", "turn"))
