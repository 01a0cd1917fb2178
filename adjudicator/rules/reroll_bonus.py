"""A tie's reroll is a bare d20."""

from adjudicator.faults import Fault, Found, Rule
from adjudicator.replay.outcomes import claim_of
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part


def check(trace: Trace) -> Found:
    if trace.options.reroll_keeps_bonuses:
        return
    for clash in trace.all_clashes():
        if not clash.rerolls:
            continue
        pair = clash.rerolls[-1]
        for move, throw, other in ((clash.action, *pair), (clash.answer, *pair[::-1])):
            added = [tally for tally in throw.tallies if tally.total > throw.natural]
            typed = throw.roll.total > throw.natural and throw.roll.modifier is None
            turned = (
                clash.winner is move
                and clash.sure
                and throw.natural <= other.natural
                and throw.total > throw.natural
            )
            if not (added or typed or turned):
                continue
            event = added[0].event if added else claim_of(clash) or throw.event if turned else throw.event
            fixed = throw.tallies[-1].event if added and throw.total == throw.natural else None
            if not turned and not fixed and clash.winner is not move:
                continue
            total = added[0].total if added else throw.roll.total
            yield Fault(
                actor=move.actor,
                event=event,
                evidence=[throw.event, other.event],
                moves=[move],
                marks=[(event, added[0].sum.span)] if added else [],
                corrected=fixed,
                harmless=None
                if turned or fixed or other.total == other.natural
                else "The bare dice give the same result.",
                arithmetic=Arithmetic(
                    [Part("die", throw.natural), Part("added", total - throw.natural)],
                    total,
                    throw.natural,
                    "the bare die",
                ),
                impact=(
                    f"The bare dice are {throw.natural} against {other.natural}: "
                    f"{'it changed the result' if turned else 'the result is the same'}."
                ),
                message=(
                    f"{move.actor} counted {total - throw.natural:+} on a tie's reroll, which is a bare d20."
                ),
            )


RULE = Rule("reroll-bonus", check, topics=("reroll", "tie"))
