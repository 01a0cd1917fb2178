"""Passive abilities add only so much to one roll."""

from adjudicator.replay.allowances import Allowance
from adjudicator.replay.bonuses import Bonus
from adjudicator.report import Arithmetic, Part
from adjudicator.rosters.index import is_full
from adjudicator.rules.kit import Fault, Found, Move, Trace, breach, rule
from adjudicator.rules.kit.premises import buffs_are_listed, sheet_lists_all
from adjudicator.rules.kit.sums import bonuses_over, laid_out, padded_roll, put_down_to_passives, spelt_out
from adjudicator.scoresheet import STRIKES


@rule("ability-bonus-cap", topics=["cap"], yields_to=["total-bonus-cap", "effect-timing"], waivable=False)
def check(trace: Trace) -> Found:
    cap = trace.options.ability_cap
    for move, bonuses in bonuses_over(trace, cap):
        allowance = trace.allowances[move]
        own = [Part(one.name, one.roll) for one in allowance.passives() if one.roll]
        held = sum([part.value for part in own])
        # Without their word for it, only a sheet that has so much to give, or may have, points to passives.
        unlikely = held <= cap and is_full(move.sheet)
        for bonus, fixed in breach(bonuses, lambda one: _passive(one, allowance, cap)[0] > cap):
            passive, credited = _passive(bonus, allowance, cap)
            if unlikely and not credited:
                continue
            arithmetic = laid_out(bonus.shares, passive, "passive abilities", cap, "cap on passives")
            if held == passive:
                arithmetic = Arithmetic(own, passive, cap, "cap on passives")
            applied = f"+{passive} from passive abilities to one roll{spelt_out(arithmetic.parts)}"
            message = f"{move.actor} applied {applied}. The cap is +{cap}."
            fault = padded_roll(trace, move, bonus, fixed, passive - cap, message)
            fault.arithmetic = arithmetic
            fault.show(move.declared)
            if not credited:
                _doubt_the_source(trace, fault, move, bonus)
                unlisted = f"the sheet's passives come to +{held}, so part of it may be from something else"
                fault.doubt(unlisted, unless=held >= passive or not is_full(move.sheet))
            yield fault


def _passive(bonus: Bonus, allowance: Allowance, cap: int) -> tuple[int, bool]:
    """The passives' share of a bonus, and whether the player's own words give it."""
    if bonus.is_itemised and (credited := put_down_to_passives(bonus.shares, allowance)) > cap:
        return credited, True
    others = allowance.others()
    unlit = [one.roll for one in others if one.optional and one.kind == "active"]
    # An Active that was not seen switched on counts once it is credited, or makes the sum come right.
    named = any(share.source == one.name for share in bonus.shares for one in others)
    counted = named or bonus.amount - allowance.shown in (*unlit, sum(unlit))
    return bonus.amount - sum(one.roll for one in others) + (0 if counted else sum(unlit)), False


def _doubt_the_source(trace: Trace, fault: Fault, move: Move, bonus: Bonus) -> None:
    """The player did not say that it came from passives."""
    options, allowance, first = trace.options, trace.allowances[move], trace.bonuses[move][0]
    fault.cite(move.named)
    fault.assume(sheet_lists_all(trace, move.actor, "part of it may come from an Active or a jutsu"))
    fault.assume(buffs_are_listed(trace, move))
    for _, source in allowance.lapsed:
        if source.roll:
            fault.doubt(f"they may have counted {source.name} as still running")
    if any(one.value == options.ability_cap for one in first.shares):
        fault.doubt("one part is just the cap, so the rest may be from something else")
    if first.amount == options.total_cap and allowance.others():
        fault.doubt("the total is just the cap on all bonuses")
    # A buff that is not in the log may make it legal.
    buffs = [one.bonus for one in trace.sheets.buffs if one.bonus]
    given = [one.attack if move.kind in STRIKES else one.defense for one in buffs]
    buffed = [min(allowance.likely + one, options.total_cap) for one in given]
    if bonus.amount <= allowance.most or bonus.amount in buffed:
        fault.needs_rounds(trace, 4, before=move)
