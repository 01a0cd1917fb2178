"""One counter in a round."""

from adjudicator.faults import Fault, Found, Rule, tag_mark
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    limit = trace.options.counters_per_round
    made: dict[tuple[str, int], list[Move]] = {}
    for move in trace.moves:
        if move.kind == "counter":
            earlier = made.setdefault((move.actor, trace.turn_of[move].round), [])
            if len(earlier) >= limit:
                yield Fault(
                    actor=move.actor,
                    event=move.event,
                    evidence=[one.event for one in earlier],
                    moves=[move, *earlier],
                    order=True,
                    marks=tag_mark(move),
                    silence=None if trace.opening.seen else "history",
                    message=(
                        f"{move.actor} made {len(earlier) + 1} counters in one round. The limit is {limit}."
                    ),
                )
            if not move.withdrawn:
                earlier.append(move)


RULE = Rule("counter-limit", check, topics=("counter",))
