"""A defense for an ally is declared before the ally emotes their own."""

from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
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
                premises=[
                    Premise(
                        "that attack had already missed, so it may be for another",
                        not _had_missed(trace, own, move),
                    )
                ],
                absences=[Absence(move.root.index, own.index, [move.player])],
                move=move,
                message=f"{move.actor} declared a defense for {ally} after {ally} had emoted their own.",
            )


def _had_missed(trace: Trace, own: Move, cover: Move) -> bool:
    clashes = trace.clashes.get(own, ())
    return any(
        one.favourite is own and all(fact.index < cover.index for fact in one.rolls) for one in clashes
    )


RULE = Rule("late-defend-for-another", check, topics=("cover",))
