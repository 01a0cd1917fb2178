"""One free action in a turn and one free defense, or one of any kind in a round."""

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import entry_says_all, unlisted


def check(trace: Trace) -> Found:
    yield from unlisted((move for move in trace.moves if not move.declared.free), "free_action")
    by_round, limit = trace.options.free_actions_per == "round", trace.options.free_actions
    groups: dict[tuple[str, int, bool], list[Move]] = {}
    for move in trace.moves:
        if move.free and (not move.void or move.claim("withdrawn")):
            turn = trace.turn_of[move]
            key = (turn.round, False) if by_round else (turn.number, move.against is not None)
            groups.setdefault((move.actor, *key), []).append(move)
    latest: dict[str, Move] = {}
    for (who, _, defending), moves in groups.items():
        if len(moves) > limit:
            scope = "round" if by_round else "attacker's turn" if defending else "turn"
            yield _fault(
                trace,
                moves,
                limit,
                f"{len(moves)} free {'defenses' if defending else 'actions'} in one {scope}",
            )
        elif defending:
            first, latest[who] = latest.get(who), moves[0]
            if first and limit == 1 and _in_one_wait(trace, first, moves[0]):
                fault = _fault(
                    trace, [first, moves[0]], 1, "free defenses against two attackers before their next turn"
                )
                fault.premises = [
                    Premise("the rulebook does not say whether the limit holds across different attackers")
                ]
                yield fault


def _in_one_wait(trace: Trace, first: Move, second: Move) -> bool:
    between = trace.turns[trace.turn_of[first].number : trace.turn_of[second].number]
    waited = len(between) < len(trace.scoresheet.fighters) - 1 and all(
        turn.actor != first.player for turn in between
    )
    return waited and first.root.actor != second.root.actor


def _fault(trace: Trace, moves: list[Move], limit: int, what: str) -> Fault:
    first, extra = moves[0], moves[limit]
    withdrawn = [claim for move in moves if (claim := move.claim("withdrawn"))]
    turn = trace.turn_of[extra]
    # With an action between them or on either side, two of these could be two turns.
    spread = (
        turn is not trace.turn_of[first]
        or len(turn.actions()) > 1 + bool(turn.stack)
        or (
            extra.against is not None
            and first.root.index != extra.root.index
            and not (first.root.free or extra.root.free)
        )
    )
    return Fault(
        actor=extra.player,
        at=extra.declared,
        facts=[fact for move in moves for fact in (move.facts[:1] if move.declared.free else move.facts)],
        premises=[
            *(entry_says_all(move, about=["action"]) for move in moves if not move.declared.free),
            *(
                Premise(f"the roster does not have {move.name} as a free action")
                for move in moves
                if move.jutsu and not move.jutsu.free_action
            ),
        ],
        absences=[
            Absence(
                first.index,
                extra.index,
                [],
                ever=turn.round != 1 and turn is not trace.turn_of[first],
                turn=spread and turn is trace.turn_of[first],
            )
        ]
        * (extra.index != first.index),
        move=extra,
        corrected=withdrawn[-1] if len(moves) - len(withdrawn) <= limit else None,
        message=f"{extra.actor} took {what}: {' and '.join(move.name for move in moves)}. "
        f"The limit is {limit}.",
    )


RULE = Rule("free-action-limit", check, topics=("free",))
