"""Some attacks cannot be countered, and some rulesets allow no counter on another's behalf."""

from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import entry_says_all, unlisted


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.kind != "counter":
            continue
        attack, ally = move.root, move.declared.ally
        said = attack.claim("uncounterable")
        yield from unlisted([attack], "traits")
        if move.index < attack.index:
            continue
        if attack.has_trait("uncounterable") or (said and attack.is_unlisted):
            yield Fault(
                actor=move.player,
                at=move.declared,
                facts=attack.facts,
                context=[said],
                premises=[
                    entry_says_all(attack, "allow a counter", about=["action"]),
                    Premise("the counter was never rolled", bool(move.throws)),
                ],
                move=move,
                message=f"{move.actor} countered {attack.name}, which cannot be countered.",
            )
        elif ally and not trace.options.counter_for_another:
            aimed = attack.declared.targets == (ally,) and not attack.has_trait("area")
            yield Fault(
                actor=move.player,
                at=move.declared,
                facts=[attack.declared],
                premises=[
                    Premise("the attack may have been aimed at them too", aimed),
                    Premise("the counter was never rolled", bool(move.throws)),
                ],
                move=move,
                message=f"{move.actor} countered an attack that was aimed at {ally}.",
            )


RULE = Rule("counter-not-allowed", check, topics=("counter",))
