"""A tie's reroll is a bare d20."""

from msgspec.structs import replace

from adjudicator.replay.clashes import Clash
from adjudicator.replay.impact import of_outcome
from adjudicator.report import Arithmetic, Part
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, breach, rule
from adjudicator.scoresheet import Rolled, Total


@rule("reroll-bonus", topics=["reroll"])
def check(trace: Trace) -> Found:
    for clash in trace.all_clashes:
        if clash.rerolled and not trace.options.reroll_keeps_bonuses:
            yield from _reroll(trace, clash, clash.action)
            yield from _reroll(trace, clash, clash.answer)


def _reroll(trace: Trace, clash: Clash, move: Move) -> Found:
    throw, other = clash.scores[move].throw, clash.scores[clash.other(move)].throw
    die, won = throw.natural, clash.winner is move
    turned = won and clash.is_played_for(move) and die <= other.natural
    claims: list[Rolled | Total] = [*throw.totals]
    if throw.rolled.shares or (turned and not claims):
        claims.insert(0, throw.rolled)
    for claim, fixed in breach(claims, lambda one: one.value > die):
        if not (turned or fixed or (won and die > other.natural)):
            return
        added, bare = claim.value - die, f"The bare dice are {die} against {other.natural}"
        message = f"{move.actor} counted {added:+} on a tie's reroll, which is a bare d20."
        fault = Fault(move, claim, message, corrected=fixed)
        fault.cite(claim, throw.rolled, other.rolled)
        parts = [Part("die", die), Part("added", added)]
        fault.arithmetic = Arithmetic(parts, claim.value, die, "the bare die")
        fault.impact = Impact(f"{bare}: the result is the same.")
        if turned:
            undone = of_outcome(trace, move, clash.other(move))
            fault.impact = replace(undone, words=f"{bare}. {undone.words}")
            fault.at = clash.claim if clash.claim and claim is throw.rolled else claim
        elif not fixed:
            fault.harmless = "The bare dice give the same result."
        yield fault
