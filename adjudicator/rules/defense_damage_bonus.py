"""Damage dealt by a defense takes no bonus, unless the jutsu says so."""

from adjudicator.amounts import dice_of
from adjudicator.faults import Fault, Found, Rule, first_breach, lacks_jutsu, laid_out
from adjudicator.impact import impact_of_damage
from adjudicator.replay.harm import Harm, breakdown_of, damage_sources
from adjudicator.replay.moves import GUARDS
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if (
            move.kind not in GUARDS
            or move.damage is None
            or move.use is None
            or move.has_trait("defense-damage-bonus")
        ):
            continue
        if move.jutsu is None:
            yield lacks_jutsu(move.use, "damage")
        allowed = sum(
            dice_of(one.damage).most
            for one in damage_sources(trace.boosts[move])
            if "defense-damage-bonus" in one.traits
        )
        harms = breakdown_of(trace, move).harms
        if breach := first_breach(harms, [_bonus(harm) > allowed for harm in harms]):
            harm, fixed = breach
            extra = _bonus(harm) - allowed
            unknown = (
                f"it may be {move.name}'s own damage, or the jutsu may allow it"
                if harm.bonus is None
                else None
            )
            yield Fault(
                actor=move.actor,
                event=harm.event,
                evidence=[move.event, *move.damage.rolls],
                moves=[move],
                jutsu=[move.use] if move.jutsu else [],
                marks=[(harm.event, harm.span)],
                corrected=fixed.event if fixed else None,
                doubt=harm.doubt or unknown,
                impact=impact_of_damage(trace, move, harm.total, harm.total - extra),
                arithmetic=laid_out(
                    harm.terms, extra + allowed, "bonus damage", allowed, "allowed on a defense"
                ),
                message=(
                    f"{move.actor} added +{extra} to the damage of {move.name}, "
                    "which is a defense and takes no damage bonus."
                ),
            )


def _bonus(harm: Harm) -> int:
    return sum(term.value for term in harm.terms if term.label) if harm.bonus is None else harm.bonus


RULE = Rule("defense-damage-bonus", check)
