"""An ability's damage bonus is not added to a basic attack, unless the ability says so."""

from adjudicator.amounts import dice_of
from adjudicator.faults import Fault, Found, Rule, first_breach, lacks_sheet, laid_out
from adjudicator.impact import impact_of_damage
from adjudicator.replay.bonuses import source_of
from adjudicator.replay.harm import breakdown_of, damage_sources
from adjudicator.replay.moves import STRIKES
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.use is not None or move.damage is None or move.kind not in STRIKES:
            continue
        boosts, sheet = trace.boosts[move], trace.full_sheet(move.actor)
        abilities = {one.name for one in sheet.abilities} if sheet else set()
        sources = damage_sources(boosts)
        barred = [one for one in sources if one.name in abilities and "basic-attack-bonus" not in one.traits]
        allowed = sum(dice_of(one.damage).most for one in sources if one not in barred)
        harms = breakdown_of(trace, move).harms
        breach = first_breach(harms, [(harm.bonus or 0) > allowed for harm in harms])
        if breach is None:
            continue
        harm, fixed = breach
        extra = (harm.bonus or 0) - allowed
        if sheet is None:
            yield lacks_sheet(move.actor, "abilities")
        named = [one for term in harm.terms if (one := source_of(term.label, barred))]
        spoken = {name for mention in harm.event.said.named for name in mention.names}
        named = named or [
            one for one in barred if one.name in spoken and dice_of(one.damage).flat == harm.bonus
        ]
        extra = max(extra, sum(dice_of(one.damage).flat for one in named))
        amounts = [dice_of(one.damage) for one in barred]
        fits = any(one.least <= extra <= one.most for one in amounts) or extra == sum(
            one.flat for one in amounts
        )
        if (sheet and not named and not fits) or (not sheet and not (move.basic and harm.terms)):
            continue
        doubt = (
            None
            if sheet
            else (
                "it may not come from an ability, or the ability may allow it; "
                f"{move.actor}'s sheet would settle it"
            )
        )
        if not move.basic and move.throw and move.throw.roll.stat in ("wis", "int"):
            continue
        if not move.basic and any(event.roll and len(event.roll.dice) > 1 for event in move.damage.rolls[:1]):
            doubt = "nobody called it a basic attack, and it may have been a jutsu"
        what = f" from {(named or barred)[0].name}" if len(named or barred) == 1 else ""
        yield Fault(
            actor=move.actor,
            event=harm.event,
            evidence=[move.event, *move.damage.rolls],
            moves=[move],
            sheet=True,
            marks=[(harm.event, harm.span)],
            corrected=fixed.event if fixed else None,
            doubt=harm.doubt or doubt,
            arithmetic=laid_out(
                harm.terms, extra + allowed, "bonus damage", allowed, "allowed on a basic attack"
            ),
            impact=impact_of_damage(trace, move, harm.total, harm.total - extra),
            message=(
                f"{move.actor} added +{extra} damage{what} to a basic attack, "
                "which takes no ability's damage bonus."
            ),
        )


RULE = Rule("basic-attack-bonus", check, topics=("basic",), yields_to=("jutsu-not-declared",))
