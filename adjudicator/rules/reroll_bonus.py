"""A tie's reroll is a bare d20."""

from msgspec.structs import replace

from adjudicator.replay.clashes import Clash
from adjudicator.replay.impact import Impact, of_outcome
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from adjudicator.rules.kit.faults import Fault, Found, Rule, breach
from adjudicator.scoresheet import Fact, Rolled, Total


def check(trace: Trace) -> Found:
    for clash in trace.all_clashes() if not trace.options.reroll_keeps_bonuses else ():
        for move in (clash.action, clash.answer) if clash.rerolled else ():
            throw, other = clash.scores[move].throw, clash.scores[clash.other(move)].throw
            claims: list[Rolled | Total] = [*([throw.rolled] if throw.rolled.shares else []), *throw.totals]
            turned = clash.winner is move and clash.is_played_for(move) and throw.natural <= other.natural
            if turned and not claims and throw.rolled.value > throw.natural:
                claims = [throw.rolled]
            for claim, fixed in breach(claims, lambda one: one.value > throw.natural):
                if turned or fixed or (clash.winner is move and throw.natural > other.natural):
                    yield _fault(trace, clash, move, claim, fixed, turned)


def _fault(
    trace: Trace, clash: Clash, move: Move, claim: Rolled | Total, fixed: Fact | None, turned: bool
) -> Fault:
    throw, other = clash.scores[move].throw, clash.scores[clash.other(move)].throw
    added = claim.value - throw.natural
    opening = f"The bare dice are {throw.natural} against {other.natural}"
    undone = of_outcome(trace, move, clash.other(move))
    return Fault(
        actor=move.player,
        at=clash.claim if clash.claim and claim is throw.rolled and turned else claim,
        facts=[claim, throw.rolled, other.rolled],
        move=move,
        corrected=fixed,
        harmless=None if turned or fixed else "The bare dice give the same result.",
        arithmetic=Arithmetic(
            [Part("die", throw.natural), Part("added", added)], claim.value, throw.natural, "the bare die"
        ),
        impact=replace(undone, words=f"{opening}. {undone.words}")
        if turned
        else Impact(f"{opening}: the result is the same."),
        message=f"{move.actor} counted {added:+} on a tie's reroll, which is a bare d20.",
    )


RULE = Rule("reroll-bonus", check, topics=("reroll",))
