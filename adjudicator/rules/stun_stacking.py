"""A hit that deals damage breaks a stun and lands no new one. Stuns with a CP DoT add up, and no more."""

from adjudicator.replay.effects import Stun
from adjudicator.replay.impact import Impact
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule, breach
from adjudicator.rules.kit.premises import entry_says_all


def check(trace: Trace) -> Found:
    for stun in trace.effects.stuns:
        move, old = stun.move, stun.over
        if old is None or move.has_trait("stun-stacks"):
            continue
        claim = move.claim("stunned", move.player)
        enforced = stun.checks[0].declared if stun.checks else None
        fault = Fault(
            actor=move.player, at=move.declared, facts=[*move.facts, *old.move.facts], move=move, message=""
        )
        fault.absences = [Absence(old.move.index, move.index, [stun.victim])]
        fault.premises = [
            entry_says_all(move, about=["effect"]),
            entry_says_all(old.move, about=["effect"]),
            Premise("the log does not show that the first stun still held", _still_held(trace, old)),
        ]
        if (
            (move.dice or move.damages)
            and not move.claim("freed")
            and (enforced or (claim and not stun.defied))
        ):
            fault.at, fault.context = claim or enforced or fault.at, [enforced]
            fault.impact = Impact(f"{stun.victim} should be free.", uncounted=True)
            fault.message = (
                f"{move.name} damaged {stun.victim}, who was already stunned, "
                f"and {move.actor} applied its stun. The hit frees them instead."
            )
            yield fault
        elif legal := _legal_rounds(stun, old):
            for said, fixed in breach(move.rounds_said("stun"), lambda one: one.value > legal):
                fault.at, fault.corrected = said, fixed
                fault.impact = Impact(f"The stun lasts {legal} rounds, not {said.value}.", uncounted=True)
                fault.message = (
                    f"{move.actor} claimed {said.value} rounds of stun on {stun.victim}. "
                    f"The two stuns give {legal}."
                )
                yield fault


def _still_held(trace: Trace, old: Stun) -> bool:
    check = old.checks[-1] if old.checks else None
    failed = check is None or old.dc is not None or check.claim("failed") is not None
    return trace.victims[old.move][old.victim] and old.rounds is not None and failed


def _legal_rounds(stun: Stun, old: Stun) -> int | None:
    new, before = stun.move.jutsu, old.move.jutsu
    if not (new and new.stun and new.stun.rounds and new.dot and before and before.stun and old.rounds):
        return None
    return (
        new.stun.rounds + stun.carried
        if new.stun.type == before.stun.type
        else max(new.stun.rounds, stun.carried)
    )


RULE = Rule("stun-stacking", check, topics=("stun",))
