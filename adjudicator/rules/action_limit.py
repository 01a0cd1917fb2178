"""One action holds at most two attacks, or two defenses."""

from adjudicator.replay.turns import Turn
from adjudicator.rules.kit import Fault, Found, Move, Trace, rule
from adjudicator.rules.kit.play import withdrawn_down_to


@rule("action-limit", yields_to=["free-action-limit"])
def check(trace: Trace) -> Found:
    attacks, defenses = trace.options.attacks_per_action, trace.options.defenses_per_action
    for turn in trace.turns:
        if len(turn.moves) > attacks:
            yield from _attacks(turn, attacks)
    guards: dict[tuple[Turn, int], list[Move]] = {}
    for move in (*trace.of_kind["defense"], *trace.of_kind["cover"]):
        if move.named:
            guards.setdefault((trace.turn_of[move], move.index), []).append(move)
    yield from [
        _fault(together, defenses, "defenses") for together in guards.values() if len(together) > defenses
    ]


def _attacks(turn: Turn, per_action: int) -> Found:
    replaced = {move.replaces for move in turn.moves}
    attacks = [one for one in turn.moves if one.kind == "attack" and one.actor == turn.actor]
    attacks = [one for one in attacks if one not in replaced]
    limit = per_action * max(sum(one.kind == "attack" for one in turn.actions()), 1)
    if len(attacks) > limit:
        fault, extra = _fault(attacks, limit, "attacks"), attacks[limit]
        fault.doubt("they held a stack, so these may be two actions", unless=not turn.stack)
        spread = extra.index != attacks[0].index or any(one.claim("stack-spent") for one in attacks)
        fault.needs_window((turn.last_own or turn).start, extra.index, extra.player, ever=spread)
        yield fault


def _fault(moves: list[Move], limit: int, what: str) -> Fault:
    extra = moves[limit]
    message = f"{extra.actor} made {len(moves)} {what} in one action. The limit is {limit}."
    fault = Fault(extra, extra.declared, message, corrected=withdrawn_down_to(moves, limit))
    fault.cite(*(move.declared for move in moves))
    return fault
