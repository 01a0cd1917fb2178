"""A hit, a defense or a check is claimed only when the rolls give it."""

from adjudicator.replay.clashes import Clash, Score
from adjudicator.replay.effects import Stun
from adjudicator.replay.impact import of_outcome
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, rule
from adjudicator.rules.kit.premises import (
    bonuses_were_said,
    check_fell_short,
    no_reroll_is_lost,
    sheet_is_current,
)
from adjudicator.scoresheet import STRIKES, Claimed, Fact, Mentioned


@rule("wrong-outcome", yields_to=["reroll-bonus", "unearned-reroll"])
def check(trace: Trace) -> Found:
    for clash in trace.all_clashes:
        if not (clash.claim or clash.action.claims or clash.answer.claims):
            continue
        alone = len(trace.clashes[clash.action]) == 1 and len(clash.action.throws) == len(clash.answer.throws)
        if alone and clash.answer.kind not in ("spot", "stop") and (winner := clash.favourite):
            yield from _claimed(trace, clash, winner, clash.other(winner))
    for stun in trace.effects.stuns:
        for move in stun.checks:
            yield from _passed(trace, stun, move)


def _claim_of(clash: Clash, loser: Move) -> tuple[Fact | None, Fact | None]:
    """The loser's claim to have won, and the word that took it back."""
    strikes = loser.kind in STRIKES
    won, lost = ("hit", "miss") if strikes else ("miss", "hit")
    words = [one for one in (loser if strikes else clash.other(loser)).claims if one.who == loser.player]
    claim = clash.claim if clash.winner is loser else next((one for one in words if one.claim == won), None)
    later = [one for one in words if one.claim == lost and claim and one.index > claim.index]
    return claim, later[-1] if later else None


def _claimed(trace: Trace, clash: Clash, winner: Move, loser: Move) -> Found:
    action, mine, theirs = clash.action, clash.scores[loser], clash.scores[winner]
    claim, taken_back = _claim_of(clash, loser)
    if claim is None or not (clash.winner is loser or taken_back):
        return
    # Where bonuses went unsaid, damage that follows shows that the players knew better than the log.
    may_have_won = mine.most > min(theirs.likely, max(theirs.throw.total, theirs.least))
    if may_have_won and not isinstance(claim, Claimed):
        return
    what = "a hit" if loser.kind in STRIKES else "a successful defense"
    message = f"{loser.actor} claimed {what} with {mine.likely} against {theirs.likely}."
    fault = Fault(loser, claim, message, corrected=taken_back, impact=of_outcome(trace, loser, winner))
    fault.cite(*clash.proof_for(winner, trace.options.total_cap), *loser.dice[:1], action.declared)
    fault.show(*clash.rolls)
    fault.assume(bonuses_were_said(clash, winner))
    if _names_more(trace, mine, theirs, claim):
        fault.doubt("they also give a number that would have won")
    fault.assume(no_reroll_is_lost(trace, loser.player, mine.throw.rolled.index, claim.index))
    fault.doubt("nothing that followed shows it played that way", unless=clash.is_played_for(loser))
    if not (mine.throw.totals or mine.throw.rolled.shares):
        fault.assume(sheet_is_current(trace, loser.actor, ["roll"]))
    several = sum(bool(one.throws) for one in trace.turn_of[action].made_with(action)) > 1
    if several or (action.has_trait("area") and len(trace.fighters) > 2):
        fault.doubt("there were several attacks or targets, and the claim may be about another")
    # A log that starts in mid-exchange does not show who attacked.
    fault.needs_window(action.index, claim.index, loser.player, ever=action is trace.actions[0])
    yield fault


def _names_more(trace: Trace, mine: Score, theirs: Score, claim: Fact) -> bool:
    rolled, most = mine.throw.rolled, mine.throw.rolled.value + trace.options.total_cap
    said = (one for one in trace.facts(Mentioned, rolled.index + 1, claim.index - 1))
    return any(theirs.likely < value <= most for one in said for value in one.values)


def _passed(trace: Trace, stun: Stun, move: Move) -> Found:
    claim, throw = move.claim("passed", move.player), move.throws[-1] if move.throws else None
    if claim and throw and stun.dc is not None and throw.total < stun.dc:
        message = f"{move.actor} claimed a passed check with {throw.total} against DC {stun.dc}."
        fault = Fault(move, claim, message, corrected=move.claim("failed", move.player))
        fault.impact = Impact(f"{move.actor} stays stunned.", uncounted=True)
        fault.cite(throw.rolled, throw.last)
        fault.go_by(stun.move, may="have another DC", about=["roll", "effect"])
        fault.assume(check_fell_short(trace, move, throw, stun.dc))
        yield fault
