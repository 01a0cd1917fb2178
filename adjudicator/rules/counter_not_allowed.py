"""Some attacks cannot be countered, and some rulesets allow no counter on another's behalf."""

from adjudicator.rules.kit import Fault, Found, Trace, gaps, rule


@rule("counter-not-allowed", topics=["counter"])
def check(trace: Trace) -> Found:
    for move in trace.of_kind["counter"]:
        attack, ally = move.root, move.declared.ally
        said = attack.claim("uncounterable")
        yield from gaps.unlisted([attack], "traits")
        if move.index < attack.index:
            continue
        if attack.has_trait("uncounterable") or (said and attack.is_unlisted):
            message = f"{move.actor} countered {attack.name}, which cannot be countered."
            fault = Fault(move, move.declared, message)
            fault.show(said)
            fault.go_by(attack, may="allow a counter", about=["action"])
        elif ally and not trace.options.counter_for_another:
            fault = Fault(move, move.declared, f"{move.actor} countered an attack that was aimed at {ally}.")
            fault.cite(attack.declared)
            if attack.declared.targets != (ally,) or attack.has_trait("area"):
                fault.doubt("the attack may have been aimed at them too")
        else:
            continue
        fault.doubt("the counter was never rolled", unless=move.throws)
        yield fault
