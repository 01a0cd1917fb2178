"""A turn that was given up for a cover, a counter or stopping an escape is not taken."""

from adjudicator.rules.kit import Fault, Found, Trace, gaps, rule
from adjudicator.rules.kit.matters import LOST_MESSAGE

_GAVE = {
    "cover": "defending for another",
    "counter": "countering without a stack",
    "stop": "trying to stop an escape",
}


@rule("forfeited-turn", topics=["turn", "cover"])
def check(trace: Trace) -> Found:
    for turn, cause in [(one, one.forfeited_by) for one in trace.turns if one.forfeited_by and one.actions()]:
        who, move = turn.actor, turn.actions()[0]
        message = f"{who} took a turn that they had given up by {_GAVE[cause.kind]}."
        fault = Fault(move, move.declared, message)
        fault.cite(cause.declared)
        if cause.kind == "cover":
            yield from gaps.unlisted([cause], "traits")
            fault.go_by(cause, may="cost no turn", about=["action"])
        if cause.claim("stack-spent"):
            fault.doubt("they speak of a stack, which may have paid for it")
        is_next = turn.previous is trace.turn_of[cause] or turn.last_own or who in trace.initiatives
        since = [one.actor for one in trace.turns[max(trace.turn_of[cause].number - 2, 0) : turn.number - 1]]
        npcs = [one for one in since if one not in trace.players]
        # An NPC's turns are in no order of play, but a second one shows that a round has gone by.
        fault.doubt("they may have let that turn go by already", unless=is_next and len({*npcs}) == len(npcs))
        if turn.passed_over:
            fault.doubt("a turn may be missing from the log", LOST_MESSAGE)
        fault.needs_window(cause.index, move.index - 1, who)
        if cause.kind == "counter":
            stacked = "their first turn may be missing from the log, and have been a stack"
            fault.doubt(stacked, unless=_opened_fairly(trace, who))
        # Whose turn it is follows from the round before, and whether they held a stack from earlier ones.
        fault.needs_rounds(trace, 3 if cause.kind == "counter" else 1, cause, ever=cause.kind == "counter")
        yield fault


def _opened_fairly(trace: Trace, who: str) -> bool:
    own, first = (trace.initiatives.get(one) for one in (who, trace.turns[0].actor))
    return who == trace.turns[0].actor or (own is not None and first is not None and own.value < first.value)
