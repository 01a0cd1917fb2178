"""An ability's damage bonus is not added to a basic attack, unless the ability says so."""

from adjudicator.replay.allowances import Source
from adjudicator.replay.damage import Blow, Breakdown
from adjudicator.replay.impact import of_damage
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule, breach, laid_out
from adjudicator.rules.kit.premises import buffs_are_listed, lacks_sheet, sheet_lists_all
from adjudicator.scoresheet import STRIKES


def check(trace: Trace) -> Found:
    for move, found in trace.breakdowns.items():
        if move.named or move.kind not in STRIKES or not move.dice:
            continue
        allowance = trace.allowances[move]
        abilities = [
            one for one in (*allowance.sources, *allowance.barred) if one.kind in ("passive", "active")
        ]
        barred = [one for one in abilities if one.damage.most and "basic-attack-bonus" not in one.traits]
        if move.sheet is None:
            yield lacks_sheet(move.actor, "abilities")
        for blow, fixed in breach(found.blows, lambda one: _extra(move, one, barred, found) > 0):
            extra = _extra(move, blow, barred, found)
            source = next((one.name for one in barred if one.damage.least <= extra <= one.damage.most), None)
            yield Fault(
                actor=move.player,
                at=blow.fact,
                facts=[move.declared, *move.dice],
                premises=[
                    sheet_lists_all(
                        trace, move.actor, "it may not come from an ability, or the ability may allow it"
                    ),
                    buffs_are_listed(trace, move),
                    Premise(
                        "nobody called it a basic attack, and it may have been a jutsu",
                        move.declared.basic or len(move.dice[0].dice) == 1,
                    ),
                ],
                absences=[Absence(trace.turn_of[move].start, move.dice[0].index, [move.player])]
                * (not move.declared.basic),
                move=move,
                legal=blow.base - extra,
                corrected=fixed.fact if fixed else None,
                arithmetic=laid_out(
                    blow.shares,
                    extra + found.allowed,
                    "bonus damage",
                    found.allowed,
                    "allowed on a basic attack",
                ),
                impact=of_damage(trace, move, blow.base, blow.base - extra),
                message=f"{move.actor} added +{extra} damage{f' from {source}' if source else ''} to a "
                "basic attack, which takes no ability's damage bonus.",
            )


def _extra(move: Move, blow: Blow, barred: list[Source], found: Breakdown) -> int:
    """How much of it comes from abilities that a basic attack does not take."""
    names = {one.name for one in barred}
    credited = sum(
        one.value
        for one in blow.shares
        if one.source in names or (one.credit == "passives" and not found.allowed)
    )
    added = blow.base - sum(rolled.natural for rolled in move.dice)
    if 0 < credited <= added:
        return credited
    extra = blow.bonus - found.allowed
    if move.sheet is None:
        return (
            extra
            if move.declared.basic and any(one.label and one.credit != "own" for one in blow.shares)
            else 0
        )
    fits = any(one.damage.least <= extra <= one.damage.most for one in barred)
    return extra if fits or extra == sum(one.damage.flat for one in barred) else 0


RULE = Rule("basic-attack-bonus", check, yields_to=("jutsu-not-declared",), by_name=True)
