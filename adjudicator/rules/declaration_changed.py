"""What was declared is not swapped for something else, unless everyone agrees."""

from adjudicator.rules.kit import Fault, Found, Trace, rule
from adjudicator.rules.kit.play import first_roll


@rule("declaration-changed", topics=["swap"], correctable=False)
def check(trace: Trace) -> Found:
    for move, old in [(one, one.replaces) for one in trace.moves if one.replaces]:
        rolled = first_roll(move)
        how = ", by editing the message" if old.index == move.index else ""
        message = f"{move.actor} declared {old.name} and then changed it to {move.name}{how}."
        fault = Fault(move, move.declared, message, corrected=None if rolled else move.claim("withdrawn"))
        fault.agreeable = (old.index, rolled.index if rolled else trace.turn_of[move].end)
        fault.cite(*move.facts, old.named or old.declared)
        fault.show(old.declared, rolled)
        if not rolled and move.kind != "support":
            fault.doubt("the new action was never rolled, so the change may not have gone ahead")
        yield fault
