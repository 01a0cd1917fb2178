"""An ability's damage bonus is not added to a basic attack, unless the ability says so."""

from adjudicator.replay.allowances import Source
from adjudicator.replay.damage import Blow, Breakdown
from adjudicator.rules.kit import Found, Move, Trace, breach, gaps, rule
from adjudicator.rules.kit.premises import buffs_are_listed, sheet_lists_all
from adjudicator.rules.kit.sums import could_give, laid_out, padded_blow
from adjudicator.scoresheet import STRIKES


@rule("basic-attack-bonus", yields_to=["jutsu-not-declared"], by_name=True)
def check(trace: Trace) -> Found:
    for move, found in trace.breakdowns.items():
        if move.dice and not move.named and move.kind in STRIKES:
            yield from _basic_attack(trace, move, found)


def _basic_attack(trace: Trace, move: Move, found: Breakdown) -> Found:
    allowance, allowed = trace.allowances[move], found.allowed
    abilities = [one for one in (*allowance.sources, *allowance.barred) if one.kind in ("passive", "active")]
    barred = [one for one in abilities if one.damage.most and "basic-attack-bonus" not in one.traits]
    if move.sheet is None:
        yield gaps.lacks_sheet(move.actor, "abilities")
    for blow, fixed in breach(found.blows, lambda one: _extra(move, one, barred, allowed) > 0):
        extra = _extra(move, blow, barred, allowed)
        source = next((f" from {one.name}" for one in barred if could_give([one], extra)), "")
        added = f"{move.actor} added +{extra} damage{source}"
        message = f"{added} to a basic attack, which takes no ability's damage bonus."
        fault = padded_blow(trace, move, blow, fixed, extra, message)
        label = "allowed on a basic attack"
        fault.arithmetic = laid_out(blow.shares, extra + allowed, "bonus damage", allowed, label)
        otherwise = "it may not come from an ability, or the ability may allow it"
        fault.assume(sheet_lists_all(trace, move.actor, otherwise), buffs_are_listed(trace, move))
        if not move.declared.basic:
            one_die = len(move.dice[0].dice) == 1
            fault.doubt("nobody called it a basic attack, and it may have been a jutsu", unless=one_die)
            fault.needs_window(trace.turn_of[move].start, move.dice[0].index, move.player)
        yield fault


def _extra(move: Move, blow: Blow, barred: list[Source], allowed: int) -> int:
    """How much of it comes from abilities that a basic attack does not take."""
    names = {one.name for one in barred}
    credited = sum(one.value for one in blow.shares if one.source in names)
    if 0 < credited <= blow.base - sum(rolled.natural for rolled in move.dice):
        return credited
    extra = blow.bonus - allowed
    if move.sheet is None:
        labelled = any(one.label and one.credit != "own" for one in blow.shares)
        return extra if move.declared.basic and labelled else 0
    return extra if could_give(barred, extra) else 0
