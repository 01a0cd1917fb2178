"""A defense for an ally is declared before the ally emotes their own."""

from adjudicator.rules.kit import Fault, Found, Trace, rule
from adjudicator.rules.kit.play import who_spoke_of


@rule("late-defend-for-another", topics=["cover"])
def check(trace: Trace) -> Found:
    for move in trace.of_kind["cover"]:
        attack, ally = move.root, move.declared.ally
        own = next((one for one in attack.answers if one.actor == ally), None)
        if own is None or own.index >= move.index:
            continue
        if move.player in who_spoke_of(trace, "cover", attack.index, own.index):
            continue
        message = f"{move.actor} declared a defense for {ally} after {ally} had emoted their own."
        fault = Fault(move, move.declared, message)
        fault.cite(own.declared)
        fault.show(attack.declared)
        held = (one for one in trace.clashes.get(own, ()) if one.favourite is own)
        if any(max(fact.index for fact in one.rolls) < move.index for one in held):
            fault.doubt("that attack had already missed, so it may be for another")
        fault.needs_window(attack.index, own.index, move.player)
        yield fault
