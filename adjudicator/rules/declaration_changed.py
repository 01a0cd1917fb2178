"""What was declared is not swapped for something else, unless everyone agrees."""

from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Premise, Rule


def check(trace: Trace) -> Found:
    for move in trace.moves:
        old = move.replaces
        if old is None:
            continue
        rolled = move.throw.rolled if move.throw else None
        until = rolled.index if rolled else trace.turn_of[move].end
        how = ", by editing the message" if old.index == move.index else ""
        yield Fault(
            actor=move.player,
            at=move.declared,
            facts=[*move.facts, old.named or old.declared],
            context=[old.declared, rolled],
            premises=[
                Premise(
                    "the new action was never rolled, so the change may not have gone ahead",
                    rolled is not None or move.kind == "support",
                )
            ],
            move=move,
            agreeable=(old.index, until),
            corrected=None if rolled else move.claim("withdrawn"),
            message=f"{move.actor} declared {old.name} and then changed it to {move.name}{how}.",
        )


RULE = Rule("declaration-changed", check, topics=("swap",), correctable=False)
