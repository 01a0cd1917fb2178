"""A tie is rerolled, not claimed."""

from adjudicator.faults import Fault, Found, Rule
from adjudicator.replay.outcomes import evidence_of, own_claim
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for clash in trace.all_clashes():
        winner = clash.winner
        if clash.answer.kind == "spot" or winner is None or trace.boosts[winner].wins_ties or not clash.sure:
            continue
        stated = all(move.throw and move.throw.complete for move in (clash.action, clash.answer))
        if clash.by_dice != "tie" and not (
            clash.by_dice is None and clash.totals[0] == clash.totals[1] and not clash.rerolls
        ):
            continue
        claim = own_claim(clash)
        if claim is None:
            continue
        doubt = (
            None
            if trace.boosts[winner].has_sheet
            else f"an ability may let {winner.actor} win ties; their sheet would settle it"
        )
        if clash.by_dice is None:
            if not stated and not (trace.boosts[winner].has_sheet and clash.action.remarked("tie")):
                continue
            if not (trace.boosts[winner].has_sheet and "tie" in claim.said.said):
                doubt = "not every bonus was stated, so it may not have been a tie"
        yield Fault(
            actor=winner.actor,
            event=claim,
            evidence=evidence_of(clash),
            moves=[winner, clash.other(winner)],
            doubt=doubt,
            waits=True,
            impact="Either side could have won the reroll.",
            message=(
                f"Both rolls came to {clash.totals[0]}, and {winner.actor} took the win without a reroll."
            ),
        )


RULE = Rule("tie-not-rerolled", check, topics=("tie", "reroll"))
