"""Damage dealt by a defense takes no bonus, unless the jutsu says so."""

from adjudicator.rules.kit import Found, Trace, breach, gaps, rule
from adjudicator.rules.kit.sums import laid_out, padded_blow
from adjudicator.scoresheet import GUARDS


@rule("defense-damage-bonus")
def check(trace: Trace) -> Found:
    for move, found in trace.breakdowns.items():
        if (
            move.kind not in GUARDS
            or not move.deals
            or not move.named
            or move.has_trait("defense-damage-bonus")
        ):
            continue
        yield from gaps.unlisted([move], "damage")
        allowed, blows = found.allowed, [one for one in found.blows if move.jutsu or one.shares]
        for blow, fixed in breach(blows, lambda one: one.bonus > allowed):
            extra = blow.bonus - allowed
            added = f"{move.actor} added +{extra} to the damage of {move.name}"
            message = f"{added}, which is a defense and takes no damage bonus."
            fault = padded_blow(trace, move, blow, fixed, extra, message)
            label = "allowed on a defense"
            fault.arithmetic = laid_out(blow.shares, blow.bonus, "bonus damage", allowed, label)
            fault.go_by(move, may="deal it itself, or allow it", about=["damage"])
            fault.doubt("it is no bonus that the sheet lists", unless=blow.shares)
            yield fault
