"""A tie is rerolled, not claimed."""

from adjudicator.replay.impact import Impact
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import sheet_lists_all


def check(trace: Trace) -> Found:
    for clash in trace.all_clashes():
        winner = clash.winner
        if winner is None or clash.claim is None or clash.favourite or clash.answer.kind == "spot":
            continue
        loser = clash.other(winner)
        if any("wins-ties" in one.traits for one in trace.allowances[winner].sources) or winner.has_trait(
            "wins-ties"
        ):
            continue
        if any(len(move.throws) > 1 + clash.rerolled for move in (winner, loser)) or len(
            winner.throws
        ) != len(loser.throws):
            continue
        level = (
            clash.scores[winner].most <= clash.scores[loser].least
            or clash.action.claim("tie", winner.player) is not None
        )
        yield Fault(
            actor=winner.player,
            at=clash.claim,
            facts=clash.rolls,
            premises=[
                Premise("not every bonus was stated, so it may not have been a tie", level),
                sheet_lists_all(trace, winner.actor, f"an ability may let {winner.actor} win ties"),
            ],
            absences=[Absence(max(fact.index for fact in clash.rolls), clash.claim.index, [])],
            move=winner,
            impact=Impact("Either side could have won the reroll.", uncounted=True),
            message=f"Both rolls came to {clash.scores[winner].likely}, "
            f"and {winner.actor} took the win without a reroll.",
        )


RULE = Rule("tie-not-rerolled", check, topics=("reroll",))
