"""An escape has to beat whoever tries to stop it, and a failed one ends the turn."""

from adjudicator.faults import Fault, Found, Rule
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    last_move = {move.actor: move for move in trace.moves}
    for move in trace.actions:
        stops = [answer for answer in move.answers if answer.kind == "stop"]
        if move.kind != "escape" or not stops:
            continue
        who, turn = move.actor, trace.turn_of[move]
        beaten = next((clash for clash in trace.clashes.get(move, ()) if clash.by_dice == "answer"), None)
        since = (beaten.answer.throws[-1].event if beaten else stops[0].event).index
        after = [event for event in trace.between(since, trace.end_of(turn)) if event.who == who]
        left = (
            next((event for event in after if event.said.has("left")), None)
            if last_move[who] is move
            else None
        )
        again = next(
            (later for later in turn.moves[turn.moves.index(move) + 1 :] if later.event.index > since), None
        )
        if beaten and again:
            yield Fault(
                actor=who,
                event=again.event,
                evidence=[move.event, stops[0].event],
                moves=[again, move],
                order=True,
                message=f"{who} acted again in the turn of a failed escape.",
            )
        elif beaten and left:
            yield Fault(
                actor=who,
                event=left,
                evidence=[throw.event for one in (move, beaten.answer) for throw in one.throws],
                moves=[move],
                impact=f"{who} is still in the fight.",
                message=(
                    f"{who} left although {beaten.answer.actor}'s {beaten.totals[1]} beat their escape roll "
                    f"of {beaten.totals[0]}."
                ),
            )
        elif left and not move.throws:
            yield Fault(
                actor=who,
                event=left,
                evidence=[move.event, stops[0].event],
                moves=[move],
                waits=True,
                silence="turn",
                message=f"{who} left without a roll while {stops[0].actor} was stopping them.",
            )


RULE = Rule("escape", check, topics=("escape",))
