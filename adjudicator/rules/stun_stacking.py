"""A hit that deals damage breaks a stun and lands no new one. Stuns with a CP DoT add up, and no more."""

from adjudicator.faults import Fault, Found, Rule
from adjudicator.replay.effects import Stun, stated
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for stun in trace.effects.all_stuns:
        move, old = stun.move, stun.over
        if old is None or move.has_trait("stun-stacks"):
            continue
        said = move.remarked("stun", move.actor)
        claim = said if said and "freed" not in said.said.said and "stun" not in said.said.denied else None
        enforced = stun.checks[0].event if stun.checks else stun.lost_turns[0] if stun.lost_turns else None
        if move.damage and (enforced or (claim and not stun.defied)):
            yield Fault(
                actor=move.actor,
                event=claim or enforced or move.event,
                evidence=[old.move.event, move.event, enforced],
                moves=[move, old.move],
                jutsu=[move.use] if move.jutsu else [],
                order=True,
                impact=f"{stun.victim} should be free.",
                doubt=None
                if move.jutsu and old.sure
                else f"{move.name} may be an exception; its entry in the roster would settle it",
                message=(
                    f"{move.name} damaged {stun.victim}, who was already stunned, "
                    f"and {move.actor} applied its stun. The hit frees them instead."
                ),
            )
        elif (
            not move.damage
            and (rounds := stated(move, "rounds", "stun"))
            and (legal := _legal_rounds(stun, old))
            and rounds.sum.value > legal
        ):
            yield Fault(
                actor=move.actor,
                event=rounds.event,
                evidence=[old.move.event, move.event],
                moves=[move],
                jutsu=[move.use, old.move.use],
                marks=[(rounds.event, rounds.sum.span)],
                impact=f"The stun lasts {legal} rounds, not {rounds.sum.value}.",
                message=(
                    f"{move.actor} claimed {rounds.sum.value} rounds of stun on {stun.victim}. "
                    f"The two stuns give {legal}."
                ),
            )


def _legal_rounds(stun: Stun, old: Stun) -> int | None:
    new_jutsu, old_jutsu = stun.move.jutsu, old.move.jutsu
    if not (new_jutsu and new_jutsu.stun and new_jutsu.dot and old_jutsu and old_jutsu.stun):
        return None
    if new_jutsu.stun.rounds is None or old.rounds is None:
        return None
    same = new_jutsu.stun.type == old_jutsu.stun.type
    left = old.rounds - len(old.lost_turns)
    return new_jutsu.stun.rounds + left if same else max(new_jutsu.stun.rounds, left)


RULE = Rule("stun-stacking", check, topics=("stun",))
