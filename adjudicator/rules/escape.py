"""An escape has to beat whoever tries to stop it, and a failed one ends the turn."""

from adjudicator.replay.clashes import Clash
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, rule
from adjudicator.rules.kit.premises import bonuses_were_said


@rule("escape", topics=["escape"])
def check(trace: Trace) -> Found:
    last_move = {move.actor: move for move in trace.moves} if trace.of_kind["escape"] else {}
    for move in trace.of_kind["escape"]:
        stop = next((one for one in move.answers if one.kind == "stop"), None)
        if stop is None:
            continue
        beaten = next((one for one in trace.clashes.get(move, ()) if one.favourite is one.answer), None)
        since = max(fact.index for fact in beaten.rolls) if beaten else stop.index
        fault = _left(trace, move, stop, beaten, since) if last_move[move.actor] is move else None
        if fault := fault or (_acted_again(trace, move, since) if beaten else None):
            fault.cite(move.declared, stop.declared)
            if beaten:
                fault.cite(*beaten.proof_for(beaten.answer, trace.options.total_cap))
                fault.assume(bonuses_were_said(beaten, beaten.answer))
            yield fault


def _acted_again(trace: Trace, move: Move, since: int) -> Fault | None:
    later = (one for one in trace.turn_of[move].moves if one.index > since and one.actor == move.actor)
    again = next((one for one in later if one.kind != "skip"), None)
    if again is None or not again.declared.hard:
        return None
    return Fault(again, again.declared, f"{move.actor} acted again in the turn of a failed escape.")


def _left(trace: Trace, move: Move, stop: Move, beaten: Clash | None, since: int) -> Fault | None:
    who = move.actor
    claims = (one for one in move.claims if one.claim == "left" and one.index >= since)
    left = max(claims, key=lambda one: one.hard, default=None)
    if left and beaten:
        theirs, own = beaten.scores[beaten.answer].likely, beaten.scores[move].likely
        message = f"{who} left although {beaten.answer.actor}'s {theirs} beat their escape roll of {own}."
        fault = Fault(move, left, message)
    elif left and not move.throws:
        fault = Fault(move, left, f"{who} left without a roll while {stop.actor} was stopping them.")
        fault.needs_window(move.index, trace.turn_of[move].end, who, turn=True)
    else:
        return None
    fault.impact = Impact(f"{who} is still in the fight.", uncounted=True)
    return fault
