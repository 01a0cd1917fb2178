"""An escape has to beat whoever tries to stop it, and a failed one ends the turn."""

from adjudicator.replay.impact import Impact
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule


def check(trace: Trace) -> Found:
    last_move = {move.actor: move for move in trace.moves}
    for move in trace.actions:
        stop = next((one for one in move.answers if one.kind == "stop"), None)
        if move.kind != "escape" or stop is None:
            continue
        who, turn = move.actor, trace.turn_of[move]
        beaten = next((one for one in trace.clashes.get(move, ()) if one.favourite is one.answer), None)
        since = max((fact.index for fact in beaten.rolls), default=0) if beaten else stop.index
        left = next(
            (
                one
                for one in move.claims
                if one.claim == "left" and one.index >= since and last_move[who] is move
            ),
            None,
        )
        again = next(
            (one for one in turn.moves if one.index > since and one.actor == who and one.kind != "skip"), None
        )
        fault = Fault(
            actor=move.player, at=move.declared, facts=[move.declared, stop.declared], move=move, message=""
        )
        if beaten:
            fault.facts = [*fault.facts, *beaten.proof_for(beaten.answer, trace.options.total_cap)]
            fault.premises = [Premise("not every bonus was stated", beaten.surely_wins(beaten.answer))]
        if beaten and again and again.declared.hard:
            fault.at, fault.move = again.declared, again
            same_turn = not trace.options.stopping_escape_costs_turn or again.claim("stack-spent") is not None
            fault.premises = [*fault.premises, Premise("it may have been their next turn", same_turn)]
            fault.message = f"{who} acted again in the turn of a failed escape."
        elif beaten and left:
            totals = [beaten.scores[one].likely for one in (beaten.answer, move)]
            fault.at, fault.impact = left, Impact(f"{who} is still in the fight.", uncounted=True)
            fault.message = (
                f"{who} left although {beaten.answer.actor}'s {totals[0]} beat their escape "
                f"roll of {totals[1]}."
            )
        elif left and not move.throws:
            fault.at, fault.impact = left, Impact(f"{who} is still in the fight.", uncounted=True)
            fault.absences = [Absence(move.index, turn.end, [who], turn=True)]
            fault.message = f"{who} left without a roll while {stop.actor} was stopping them."
        else:
            continue
        yield fault


RULE = Rule("escape", check, topics=("escape",))
