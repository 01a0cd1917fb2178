"""A defense for an ally is declared before the ally emotes their own."""

from adjudicator.faults import Fault, Found, Rule, tag_mark
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for move in trace.moves:
        ally = move.for_ally
        if move.kind != "cover" or ally is None:
            continue
        own = move.root.answer_of(ally)
        first = move.root.reactions.get(ally) or (own.event if own else None)
        offered = next(
            (event for event in move.root.remarks if event.who == move.actor and event.said.has("cover")),
            move.event,
        )
        if first and first.index < min(move.event.index, offered.index):
            defends = (
                (own is not None and own.event is first)
                or first.said.has("defend")
                or first.said.narration > 3
            )
            yield Fault(
                actor=move.actor,
                event=move.event,
                evidence=[move.root.event, first],
                moves=[move],
                marks=tag_mark(move),
                doubt=None if defends else f"{ally}'s emote may not have been a defense",
                message=f"{move.actor} declared a defense for {ally} after {ally} had emoted their own.",
            )


RULE = Rule("late-defend-for-another", check, topics=("cover",))
