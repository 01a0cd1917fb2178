"""Damage dealt by a defense takes no bonus, unless the jutsu says so."""

from adjudicator.replay.impact import of_damage
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Premise, Rule, breach, laid_out
from adjudicator.rules.kit.premises import entry_says_all, unlisted
from adjudicator.scoresheet import GUARDS


def check(trace: Trace) -> Found:
    for move, found in trace.breakdowns.items():
        if move.kind not in GUARDS or not move.named or move.has_trait("defense-damage-bonus"):
            continue
        yield from unlisted([move], "damage")
        held = [one.damage for one in trace.allowances[move].sources if one.damage.most]
        for blow, fixed in breach(
            found.blows, lambda one: one.bonus > found.allowed and bool(move.jutsu or one.shares)
        ):
            extra = blow.bonus - found.allowed
            fits = (
                bool(blow.shares)
                or any(one.least <= extra <= one.most for one in held)
                or extra == sum(one.flat for one in held)
            )
            yield Fault(
                actor=move.player,
                at=blow.fact,
                facts=[*move.facts, *move.dice],
                premises=[
                    entry_says_all(move, "deal it itself, or allow it", about=["damage"]),
                    Premise("it is no bonus that the sheet lists", fits),
                ],
                move=move,
                legal=blow.base - extra,
                corrected=fixed.fact if fixed else None,
                arithmetic=laid_out(
                    blow.shares, blow.bonus, "bonus damage", found.allowed, "allowed on a defense"
                ),
                impact=of_damage(trace, move, blow.base, blow.base - extra),
                message=f"{move.actor} added +{extra} to the damage of {move.name}, "
                "which is a defense and takes no damage bonus.",
            )


RULE = Rule("defense-damage-bonus", check)
