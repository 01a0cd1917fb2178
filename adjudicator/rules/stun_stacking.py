"""A hit that deals damage breaks a stun and lands no new one. Stuns with a CP DoT add up, and no more."""

from adjudicator.replay.effects import Stun
from adjudicator.rules.kit import Fault, Found, Impact, Trace, breach, rule


@rule("stun-stacking", topics=["stun"])
def check(trace: Trace) -> Found:
    for stun in trace.effects.stuns:
        move, old = stun.move, stun.over
        if old is None or move.has_trait("stun-stacks"):
            continue
        if fault := _not_freed(stun) or _too_long(stun, old):
            fault.go_by(move, old.move, about=["effect"])
            if not _still_held(trace, old):
                fault.doubt("the log does not show that the first stun still held")
            fault.needs_window(old.move.index, move.index, stun.victim)
            yield fault


def _not_freed(stun: Stun) -> Fault | None:
    move, enforced = stun.move, stun.checks[0].declared if stun.checks else None
    at = move.claim("stunned", move.player) or enforced
    if at is None or not move.deals or move.claim("freed") or stun.defied:
        return None
    damaged = f"{move.name} damaged {stun.victim}, who was already stunned"
    fault = Fault(move, at, f"{damaged}, and {move.actor} applied its stun. The hit frees them instead.")
    fault.impact = Impact(f"{stun.victim} should be free.", uncounted=True)
    fault.show(enforced)
    return fault


def _too_long(stun: Stun, old: Stun) -> Fault | None:
    move, new, before = stun.move, stun.move.jutsu, old.move.jutsu
    if not (new and new.stun and new.stun.rounds and new.dot and before and before.stun and old.rounds):
        return None
    same_kind = new.stun.type == before.stun.type
    legal = new.stun.rounds + stun.carried if same_kind else max(new.stun.rounds, stun.carried)
    for said, fixed in breach(move.rounds_said("stun"), lambda one: one.value > legal):
        claimed = f"{move.actor} claimed {said.value} rounds of stun on {stun.victim}"
        impact = Impact(f"The stun lasts {legal} rounds, not {said.value}.", uncounted=True)
        return Fault(move, said, f"{claimed}. The two stuns give {legal}.", corrected=fixed, impact=impact)
    return None


def _still_held(trace: Trace, old: Stun) -> bool:
    failed = not old.checks or old.dc is not None or old.checks[-1].claim("failed") is not None
    return trace.victims[old.move][old.victim] and old.rounds is not None and failed
