"""One counter in a round."""

from adjudicator.rules.kit import Fault, Found, Move, Trace, rule
from adjudicator.rules.kit.play import was_made


@rule("counter-limit", topics=["counter"])
def check(trace: Trace) -> Found:
    limit = trace.options.counters_per_round
    made: dict[tuple[str, int], list[Move]] = {}
    for move in filter(was_made, trace.of_kind["counter"]):
        earlier = made.setdefault((move.actor, trace.turn_of[move].round), [])
        if len(earlier) >= limit and not any(one.index == move.index for one in earlier):
            message = f"{move.actor} made {len(earlier) + 1} counters in one round. The limit is {limit}."
            fault = Fault(move, move.declared, message)
            fault.cite(*(fact for one in earlier for fact in (one.declared, one.root.declared)))
            fault.doubt(
                "the order of turns is not known for sure", unless={*trace.players} <= {*trace.initiatives}
            )
            fault.needs_rounds(trace, 2, before=move)
            yield fault
        if not move.void:
            earlier.append(move)
