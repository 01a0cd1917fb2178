"""A tie is rerolled, not claimed."""

from adjudicator.rules.kit import Fault, Found, Impact, Trace, rule
from adjudicator.rules.kit.premises import no_ability_to, no_reroll_is_lost


@rule("tie-not-rerolled", topics=["reroll"])
def check(trace: Trace) -> Found:
    for clash in trace.all_clashes:
        winner = clash.winner
        if winner is None or clash.claim is None or clash.favourite or clash.answer.kind == "spot":
            continue
        loser, sources = clash.other(winner), trace.allowances[winner].sources
        if winner.has_trait("wins-ties") or any("wins-ties" in one.traits for one in sources):
            continue
        if not len(winner.throws) == len(loser.throws) <= (2 if clash.rerolled else 1):
            continue
        if clash.scores[winner].least > clash.scores[loser].throw.total:
            # It is a tie only with bonuses that the loser never claimed.
            continue
        tied = f"Both rolls came to {clash.scores[winner].likely}"
        fault = Fault(winner, clash.claim, f"{tied}, and {winner.actor} took the win without a reroll.")
        fault.impact = Impact("Either side could have won the reroll.", uncounted=True)
        fault.cite(*clash.rolls)
        if clash.scores[winner].most > clash.scores[loser].least:
            called = clash.action.claim("tie", winner.player)
            fault.doubt("not every bonus was stated, so it may not have been a tie", unless=called)
        fault.assume(no_ability_to(trace, winner.actor, f"let {winner.actor} win ties"))
        rolled = max(fact.index for fact in clash.rolls)
        fault.assume(no_reroll_is_lost(trace, winner.player, rolled, clash.claim.index - 1))
        fault.needs_window(rolled, clash.claim.index)
        yield fault
