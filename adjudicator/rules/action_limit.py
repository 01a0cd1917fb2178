"""One action holds at most two attacks, or two defenses."""

from adjudicator.faults import Fault, Found, Rule, tag_mark
from adjudicator.replay.moves import GUARDS, Move
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    options = trace.options
    for turn in trace.turns:
        attacks = [move for move in turn.moves if move.kind == "attack" and (not move.repeat or move.doubt)]
        attacks = [move for move in attacks if not any(other.replaces is move for other in turn.moves)]
        actions = sum(action[0].kind == "attack" for action in turn.actions)
        limit = options.attacks_per_action * max(actions, 1)
        if len(attacks) > limit:
            yield _fault(attacks, limit, "attacks")
        for attack in turn.moves:
            for who in dict.fromkeys(answer.actor for answer in attack.answers):
                guards = [
                    answer for answer in attack.answers if answer.actor == who and answer.kind in GUARDS
                ]
                if len(guards) > options.defenses_per_action:
                    yield _fault(guards, options.defenses_per_action, "defenses")


def _fault(moves: list[Move], limit: int, what: str) -> Fault:
    extra = moves[limit]
    withdrawn = [move.withdrawn for move in moves if move.withdrawn]
    return Fault(
        actor=extra.actor,
        event=extra.event,
        evidence=[move.event for move in moves],
        moves=[extra],
        marks=[mark for move in moves for mark in tag_mark(move)],
        silence="history" if len({move.event for move in moves}) > 1 and what == "attacks" else None,
        corrected=withdrawn[-1] if len(moves) - len(withdrawn) <= limit else None,
        doubt=None
        if what == "defenses"
        or len(moves) == sum(bool(move.throws) for move in moves) + len(withdrawn)
        or all(move.jutsu or move.basic for move in moves)
        else "not all of them were rolled",
        message=f"{extra.actor} made {len(moves)} {what} in one action. The limit is {limit}.",
    )


RULE = Rule("action-limit", check, topics=("multicast",), yields_to=("free-action-limit",))
