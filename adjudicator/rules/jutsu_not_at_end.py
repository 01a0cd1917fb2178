"""The jutsu is named at the end of its emote."""

from adjudicator.rules.kit import Fault, Found, Impact, Trace, rule


@rule("jutsu-not-at-end", correctable=False)
def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.narrated and not move.void:
            named = f"{move.actor} named {move.name} and then went on narrating"
            fault = Fault(move, move.narrated, f"{named}, without naming it again at the end.")
            fault.impact = Impact("The name came before the roll, so the result stands.")
            fault.cite(*move.facts)
            until = move.throw.rolled.index if move.throw else trace.turn_of[move].end
            fault.needs_window(move.narrated.index, until, move.player)
            yield fault
