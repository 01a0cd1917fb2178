"""A turn that was given up for a cover, a counter or stopping an escape is not taken."""

from msgspec.structs import replace

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule, unseen_before
from adjudicator.rules.kit.premises import entry_says_all, unlisted

_GAVE = {
    "cover": "defending for another",
    "counter": "countering without a stack",
    "stop": "trying to stop an escape",
}


def check(trace: Trace) -> Found:
    for turn in trace.turns:
        cause, actions = turn.forfeited_by, turn.actions()
        if cause is None or not actions:
            continue
        stacked = cause.kind == "counter"
        yield from unlisted([cause] * (cause.kind == "cover"), "traits")
        yield Fault(
            actor=turn.actor,
            at=actions[0].declared,
            facts=cause.facts if cause.kind == "cover" else [cause.declared],
            premises=[
                entry_says_all(cause, "cost no turn", about=["action"]) if cause.kind == "cover" else None,
                Premise("they speak of a stack, which may have paid for it", not cause.claim("stack-spent")),
                Premise(
                    "they may have let that turn go by already",
                    turn.previous is trace.turn_of[cause]
                    or turn.last_own is not None
                    or turn.actor in trace.initiatives,
                ),
                Premise("a turn may be missing from the log", not turn.passed_over),
                Premise(
                    "their first turn may be missing from the log, and have been a stack",
                    not stacked or _opened_fairly(trace, turn.actor),
                ),
            ],
            absences=[
                Absence(cause.index, actions[0].index - 1, [turn.actor]),
                unseen_before(trace, cause, rounds=3) if stacked else _round_before(trace, cause),
            ],
            move=actions[0],
            message=f"{turn.actor} took a turn that they had given up by {_GAVE[cause.kind]}.",
        )


def _round_before(trace: Trace, cause: Move) -> Absence:
    """Whose turn it is follows from that."""
    return replace(unseen_before(trace, cause, rounds=1), ever=False)


def _opened_fairly(trace: Trace, who: str) -> bool:
    own, first = (trace.initiatives.get(one) for one in (who, trace.turns[0].actor))
    return who == trace.turns[0].actor or (own is not None and first is not None and own.value < first.value)


RULE = Rule("forfeited-turn", check, topics=("turn", "cover"))
