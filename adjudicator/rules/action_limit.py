"""One action holds at most two attacks, or two defenses."""

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.replay.turns import Turn
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.scoresheet import GUARDS


def check(trace: Trace) -> Found:
    options = trace.options
    for turn in trace.turns:
        replaced = {move.replaces for move in turn.moves}
        attacks = [
            one
            for one in turn.moves
            if one.kind == "attack" and one.actor == turn.actor and one not in replaced
        ]
        limit = options.attacks_per_action * max(sum(one.kind == "attack" for one in turn.actions()), 1)
        if len(attacks) > limit:
            yield _fault(turn, attacks, limit, "attacks")
        guards: dict[int, list[Move]] = {}
        for answer in (answer for attack in turn.moves for answer in attack.answers):
            if answer.kind in GUARDS and answer.named:
                guards.setdefault(answer.index, []).append(answer)
        for together in guards.values():
            if len(together) > options.defenses_per_action:
                yield _fault(turn, together, options.defenses_per_action, "defenses")


def _fault(turn: Turn, moves: list[Move], limit: int, what: str) -> Fault:
    extra = moves[limit]
    withdrawn = [claim for move in moves if (claim := move.claim("withdrawn"))]
    known = what == "defenses" or all(
        move.throws or move.jutsu or move.declared.basic or move.void for move in moves
    )
    spread = extra.index != moves[0].index or any(move.claim("stack-spent") for move in moves)
    return Fault(
        actor=extra.player,
        at=extra.declared,
        facts=[move.declared for move in moves],
        premises=[
            Premise("not all of them were rolled", known),
            Premise(
                "they held a stack, so these may be two actions",
                what == "defenses" or not turn.stack or len(turn.actions()) > 1,
            ),
        ],
        absences=[Absence((turn.last_own or turn).start, extra.index, [extra.player], ever=spread)]
        * (what == "attacks"),
        move=extra,
        corrected=withdrawn[-1] if len(moves) - len(withdrawn) <= limit else None,
        message=f"{extra.actor} made {len(moves)} {what} in one action. The limit is {limit}.",
    )


RULE = Rule("action-limit", check, yields_to=("free-action-limit",))
