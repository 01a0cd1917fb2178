"""One free action in a turn and one free defense, or one of any kind in a round."""

from adjudicator.rules.kit import Fault, Found, Move, Trace, gaps, rule
from adjudicator.rules.kit.play import was_made, withdrawn_down_to
from adjudicator.rules.kit.premises import entry_says_all

_DEFENSES = "defenses in one attacker's turn"


@rule("free-action-limit", topics=["free"])
def check(trace: Trace) -> Found:
    yield from gaps.unlisted([move for move in trace.unlisted if not move.declared.free], "free_action")
    limit = trace.options.free_actions
    latest: dict[str, Move] = {}
    for (who, _, what), moves in _free_moves(trace).items():
        if len(moves) > limit:
            fault = _fault(trace, moves, limit, f"{len(moves)} free {what}")
            fault.assume(*(entry_says_all(one, about=["action"]) for one in moves if not one.declared.free))
            for one in moves:
                if one.jutsu and not one.jutsu.free_action:
                    fault.doubt(f"the roster does not have {one.name} as a free action")
            yield fault
        elif what == _DEFENSES:
            first, latest[who] = latest.get(who), moves[0]
            if first and limit == 1 and _in_one_wait(trace, first, moves[0]):
                what = "free defenses against two attackers before their next turn"
                fault = _fault(trace, [first, moves[0]], 1, what)
                fault.doubt("the rulebook does not say whether the limit holds across different attackers")
                yield fault


def _free_moves(trace: Trace) -> dict[tuple[str, int, str], list[Move]]:
    """Those that count together: by fighter, by round or turn, and by what the limit is on."""
    groups: dict[tuple[str, int, str], list[Move]] = {}
    for move in [one for one in trace.moves if one.free and was_made(one)]:
        turn = trace.turn_of[move]
        if trace.options.free_actions_per == "round":
            scope = turn.round, "actions in one round"
        else:
            scope = turn.number, _DEFENSES if move.against else "actions in one turn"
        groups.setdefault((move.actor, *scope), []).append(move)
    return groups


def _in_one_wait(trace: Trace, first: Move, second: Move) -> bool:
    between = trace.turns[trace.turn_of[first].number : trace.turn_of[second].number]
    return first.root.actor != second.root.actor and all(turn.actor != first.player for turn in between)


def _may_be_two_turns(trace: Trace, first: Move, extra: Move) -> bool:
    """With an action between them or on either side, they could be."""
    turn = trace.turn_of[extra]
    two_attacks = extra.against is not None and first.root.index != extra.root.index
    too_many = len(turn.actions()) > (2 if turn.stack else 1)
    return too_many or (two_attacks and not (first.root.free or extra.root.free))


def _fault(trace: Trace, moves: list[Move], limit: int, what: str) -> Fault:
    first, extra = moves[0], moves[limit]
    message = f"{extra.actor} took {what}: {' and '.join(one.name for one in moves)}. The limit is {limit}."
    fault = Fault(extra, extra.declared, message, corrected=withdrawn_down_to(moves, limit))
    for move in moves:
        fault.cite(move.declared, None if move.declared.free else move.named)
    turn = trace.turn_of[extra]
    if extra.index == first.index:
        return fault
    if turn is trace.turn_of[first]:
        fault.needs_window(first.index, extra.index, turn=_may_be_two_turns(trace, first, extra))
    else:
        fault.needs_window(first.index, extra.index, ever=turn.round != 1)
    return fault
