"""Bonus damage on one jutsu or attack is capped, by level and cost or by a flat number."""

from adjudicator.replay.damage import Blow
from adjudicator.rules.kit import Fault, Found, Gap, Move, Trace, breach, gaps, rule
from adjudicator.rules.kit.premises import damage_is_listed, entry_says_all, sheet_is_current, sheet_lists_all
from adjudicator.rules.kit.sums import laid_out, padded_blow, put_down_to_passives, spelt_out
from adjudicator.scoresheet import STRIKES

_MORE_SPECIFIC = ["basic-attack-bonus", "crit-math", "false-crit", "roll-math", "jutsu-not-declared"]


@rule("damage-bonus-cap", topics=["cap"], yields_to=_MORE_SPECIFIC)
def check(trace: Trace) -> Found:
    by_level = trace.options.passive_damage_cap is None
    for move, found in trace.breakdowns.items():
        if not move.deals or move.kind not in STRIKES:
            continue
        level, stated_level = trace.level(move.actor)
        if level is None and by_level:
            yield gaps.lacks_sheet(move.actor, "level")
        cap = _cap(trace, move, level)
        if isinstance(cap, Gap):
            yield cap
            continue
        if move.is_unlisted:
            yield gaps.lacks_jutsu(move, "damage")
        limit, label = cap
        for blow, fixed in breach(
            found.blows, lambda one: one.base > limit and _bonus(trace, move, one) > limit
        ):
            bonus = _bonus(trace, move, blow)
            arithmetic = laid_out(blow.shares, bonus, "bonus damage", limit, label)
            added = f"{move.actor} added +{bonus} bonus damage to {move.name}{spelt_out(arithmetic.parts)}"
            message = f"{added}. The cap is +{limit} ({label})."
            fault = padded_blow(trace, move, blow, fixed, bonus - limit, message)
            fault.arithmetic = arithmetic
            fault.cite(stated_level)
            if blow.fact in move.dice[1:] and not trace.counted_off(move):
                fault.doubt("bonus dice may be rolled above the cap, and then cut")
            if by_level:
                _doubt_the_cap(trace, fault, move, bonus - limit)
            if _credited(trace, move, blow) != bonus:
                _doubt_the_source(trace, fault, move, blow)
            yield fault


def _cap(trace: Trace, move: Move, level: int | None) -> tuple[int, str] | Gap:
    options = trace.options
    if options.passive_damage_cap is not None:
        return options.passive_damage_cap, "passive bonus damage"
    cost = move.listed_cost if move.named else 0
    if move.paid and (cost is None or options.damage_cap_cost == "paid"):
        cost = move.paid[-1].value
    if cost is None:
        return gaps.lacks_jutsu(move, "cp")
    bands, each = options.damage_cap_by_level, options.damage_cap_per_cp
    if level is None:
        term = max(bands.values())
        return term + each * cost, f"at most {term} for any level + {each} × {cost} CP"
    term = bands[max([lowest for lowest in bands if lowest <= level] or [min(bands)])]
    return term + each * cost, f"{term} for level {level} + {each} × {cost} CP"


def _credited(trace: Trace, move: Move, blow: Blow) -> int:
    """What the player's own sum puts down to passive abilities."""
    credited = put_down_to_passives(blow.shares, trace.allowances[move])
    return credited and min(credited, blow.base - sum(rolled.natural for rolled in move.dice))


def _bonus(trace: Trace, move: Move, blow: Blow) -> int:
    """The part of it that the cap is on."""
    bonus = blow.bonus
    if trace.options.passive_damage_cap is not None:
        bonus -= sum(one.damage.most for one in trace.allowances[move].others() if one.kind != "jutsu")
    if move.sheet is None:
        bonus -= sum(one.value for one in blow.shares if one.credit == "own")
    return max(bonus, _credited(trace, move, blow))


def _doubt_the_cap(trace: Trace, fault: Fault, move: Move, excess: int) -> None:
    slack = trace.options.damage_cap_per_cp * trace.options.max_cp_discount
    if move.named and move.listed_cost is None and excess <= slack:
        fault.doubt(f"the listed cost of {move.name} may be higher than what was paid")
    fault.doubt("it may have been a jutsu, with a higher cap", unless=move.named or move.declared.basic)
    fault.assume(sheet_is_current(trace, move.actor))


def _doubt_the_source(trace: Trace, fault: Fault, move: Move, blow: Blow) -> None:
    """The player did not say that it came from passives."""
    fault.assume(damage_is_listed(move), entry_says_all(move, "deal part of it itself", about=["damage"]))
    fault.assume(sheet_lists_all(trace, move.actor, "part of it may be rank or weapon damage"))
    fault.doubt("it may be a die whose roll is missing from the log", unless=move.dice or move.jutsu)
    held = sum(one.damage.most for one in trace.allowances[move].sources)
    if blow.bonus > held or trace.breakdowns[move].surplus:
        fault.doubt("the sheet's bonuses do not come to that, so part of it may be something else")
