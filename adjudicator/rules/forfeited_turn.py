"""A turn that was given up for a cover, a counter or stopping an escape is not taken."""

from adjudicator.faults import Fault, Found, Rule, tag_mark, unlisted
from adjudicator.replay.trace import Trace

_GAVE = {
    "cover": "defending for another",
    "counter": "countering without a stack",
    "stop": "trying to stop an escape",
}


def check(trace: Trace) -> Found:
    for turn in trace.turns:
        cause = turn.forfeited_by
        moves = [move for action in turn.actions for move in action]
        if cause is None or not moves:
            continue
        doubt = None
        if cause.kind == "counter" and turn.may_have_stacked:
            doubt = f"an earlier turn of {turn.actor}'s could not be read, and may have been a stack"
        if cause.kind == "cover" and not cause.described and (cause.use or cause.event.said.named):
            yield from unlisted([cause], "traits")
            if any(
                "unpaid" in event.said.said or "forfeit" in event.said.denied or "free" in event.said.said
                for event in cause.root.remarks
            ):
                continue
            doubt = f"{cause.name} may cost no turn; its entry in the roster would settle it"
        yield Fault(
            actor=turn.actor,
            event=moves[0].event,
            evidence=[cause.event],
            moves=[moves[0], cause],
            order=True,
            jutsu=[cause.use] if cause.kind == "cover" and cause.jutsu else [],
            marks=tag_mark(moves[0]),
            doubt=doubt,
            silence="history" if cause.kind == "counter" else None,
            message=f"{turn.actor} took a turn that they had given up by {_GAVE[cause.kind]}.",
        )


RULE = Rule("forfeited-turn", check, topics=("forfeit", "cover"))
