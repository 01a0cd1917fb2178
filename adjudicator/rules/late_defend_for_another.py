"""A defense for an ally is declared before the ally emotes their own."""

from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Rule
from adjudicator.scoresheet import Said


def check(trace: Trace) -> Found:
    for move in trace.moves:
        ally = move.declared.ally
        own = (
            next((one for one in move.root.answers if one.actor == ally), None)
            if move.kind == "cover"
            else None
        )
        if own is None or own.index >= move.index:
            continue
        offered = any(
            said.who == move.player and "cover" in said.topics
            for said in trace.facts(Said, move.root.index, own.index)
        )
        if not offered:
            yield Fault(
                actor=move.player,
                at=move.declared,
                facts=[own.declared],
                context=[move.root.declared],
                absences=[Absence(move.root.index, own.index, [move.player])],
                move=move,
                message=f"{move.actor} declared a defense for {ally} after {ally} had emoted their own.",
            )


RULE = Rule("late-defend-for-another", check, topics=("cover",))
