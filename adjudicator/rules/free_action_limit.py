"""One free action in a turn and one free defense, or one of any kind in a round."""

from adjudicator.faults import Fault, Found, Rule, tag_mark, unlisted
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    yield from unlisted((move for move in trace.moves if not move.called_free), "free_action")
    by_round = trace.options.free_actions_per == "round"
    groups: dict[tuple[str, int, bool], list[Move]] = {}
    replaced = {move.replaces for move in trace.moves}
    for move in trace.moves:
        if move.free and not move.repeat and move not in replaced:
            turn = trace.turn_of[move]
            key = (turn.round, False) if by_round else (turn.number, move.against is not None)
            groups.setdefault((move.actor, *key), []).append(move)
    limit = trace.options.free_actions
    earlier: dict[tuple[str, int], Move] = {}
    for (who, _, defending), moves in groups.items():
        if len(moves) > limit:
            scope = "round" if by_round else "attacker's turn" if defending else "turn"
            yield _fault(
                moves,
                limit,
                f"{len(moves)} free {'defenses' if defending else 'actions'} in one {scope}",
                None,
            )
        elif defending:
            first = earlier.setdefault((who, trace.turns_taken[moves[0]]), moves[0])
            if first.root.actor != moves[0].root.actor and limit == 1:
                doubt = "the rulebook does not say whether the limit holds across different attackers"
                yield _fault(
                    [first, moves[0]], 1, "free defenses against two attackers before their next turn", doubt
                )


def _fault(moves: list[Move], limit: int, what: str, doubt: str | None) -> Fault:
    extra = moves[limit]
    withdrawn = [move.withdrawn for move in moves if move.withdrawn]
    return Fault(
        actor=extra.actor,
        event=extra.event,
        evidence=[move.event for move in moves],
        moves=[extra, *moves[:limit]],
        jutsu=[move.use for move in moves if not move.called_free],
        marks=[mark for move in moves for mark in tag_mark(move)],
        corrected=withdrawn[-1] if len(moves) - len(withdrawn) <= limit else None,
        doubt=doubt,
        order=extra.event is not moves[0].event,
        message=(
            f"{extra.actor} took {what}: {' and '.join(move.name for move in moves)}. The limit is {limit}."
        ),
    )


RULE = Rule("free-action-limit", check, topics=("free",))
