"""One counter in a round."""

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Premise, Rule, unseen_before


def check(trace: Trace) -> Found:
    limit = trace.options.counters_per_round
    made: dict[tuple[str, int], list[Move]] = {}
    for move in trace.moves:
        if move.kind != "counter" or (move.void and not move.claim("withdrawn")):
            continue
        earlier = made.setdefault((move.actor, trace.turn_of[move].round), [])
        if len(earlier) >= limit and not any(one.index == move.index for one in earlier):
            yield Fault(
                actor=move.player,
                at=move.declared,
                facts=[fact for one in earlier for fact in (one.declared, one.root.declared)],
                absences=[unseen_before(trace, move, rounds=2)],
                premises=[
                    Premise(
                        "the order of turns is not known for sure",
                        all(who in trace.initiatives for who in trace.players),
                    )
                ],
                move=move,
                message=f"{move.actor} made {len(earlier) + 1} counters in one round. The limit is {limit}.",
            )
        earlier += [move] * (not move.void)


RULE = Rule("counter-limit", check, topics=("counter",))
