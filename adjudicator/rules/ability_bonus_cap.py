"""Passive abilities add only so much to one roll."""

from adjudicator.replay.allowances import Allowance
from adjudicator.replay.bonuses import Bonus
from adjudicator.replay.impact import of_roll
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from adjudicator.rosters.index import is_full
from adjudicator.rules.kit.faults import (
    Fault,
    Found,
    Premise,
    Rule,
    breach,
    laid_out,
    spelt_out,
    unseen_before,
)
from adjudicator.rules.kit.premises import buffs_are_listed, sheet_lists_all
from adjudicator.scoresheet import STRIKES


def check(trace: Trace) -> Found:
    cap = trace.options.ability_cap
    for move in trace.moves:
        allowance = trace.allowances[move]
        for bonus, fixed in breach(trace.bonuses[move], lambda one: _passive(one, allowance, cap)[0] > cap):
            passive, credited = _passive(bonus, allowance, cap)
            own = [Part(one.name, one.roll) for one in allowance.passives() if one.roll]
            if not credited and is_full(move.sheet) and sum(part.value for part in own) <= cap:
                continue
            arithmetic = laid_out(bonus.shares, passive, "passive abilities", cap, "cap on passives")
            if sum(part.value for part in own) == passive:
                arithmetic = Arithmetic(own, passive, cap, "cap on passives")
            yield Fault(
                actor=move.player,
                at=bonus.fact,
                facts=[move.throws[0].rolled, *([] if credited else move.facts[1:])],
                context=[move.declared],
                premises=[] if credited else _premises(trace, move, passive),
                absences=[unseen_before(trace, move, rounds=4)]
                * (not credited and _a_buff_would_do(trace, move, bonus)),
                move=move,
                legal=bonus.total - passive + cap,
                corrected=fixed.fact if fixed else None,
                arithmetic=arithmetic,
                impact=of_roll(trace, move, bonus.total - passive + cap),
                message=f"{move.actor} applied +{passive} from passive abilities to one roll"
                f"{spelt_out(arithmetic.parts)}. The cap is +{cap}.",
            )


def _passive(bonus: Bonus, allowance: Allowance, cap: int) -> tuple[int, bool]:
    """The passives' share of a bonus, and whether the player's own words give it."""
    passives = {one.name for one in allowance.passives()}
    credited = sum(one.value for one in bonus.shares if one.credit == "passives" or one.source in passives)
    if bonus.is_itemised and credited > cap:
        return credited, True
    others = {one.name for one in allowance.others()}
    if bonus.amount - sum(one.value for one in bonus.shares if one.source in others) <= cap:
        return cap, False
    unlit = [one.roll for one in allowance.others() if one.optional and one.kind == "active"]
    if bonus.amount == allowance.most or bonus.amount - allowance.shown in unlit:
        return cap, False
    return bonus.amount - sum(one.roll for one in allowance.others()) + sum(unlit), False


def _a_buff_would_do(trace: Trace, move: Move, bonus: Bonus) -> bool:
    """Whether one that is not in the log would make the bonus legal."""
    given = [
        one.bonus.attack if move.kind in STRIKES else one.bonus.defense
        for one in trace.sheets.buffs
        if one.bonus
    ]
    return bonus.amount <= trace.allowances[move].most or any(
        min(trace.allowances[move].likely + one, trace.options.total_cap) == bonus.amount for one in given
    )


def _premises(trace: Trace, move: Move, passive: int) -> list[Premise | None]:
    held = sum(one.roll for one in trace.allowances[move].passives())
    return [
        sheet_lists_all(trace, move.actor, "part of it may come from an Active or a jutsu"),
        buffs_are_listed(trace, move),
        *(
            Premise(f"they may have counted {source.name} as still running")
            for _, source in trace.allowances[move].lapsed
            if source.roll
        ),
        Premise(
            "one part is just the cap, so the rest may be from something else",
            all(one.value != trace.options.ability_cap for one in trace.bonuses[move][0].shares),
        ),
        Premise(
            "the total is just the cap on all bonuses",
            trace.bonuses[move][0].amount != trace.options.total_cap or not trace.allowances[move].others(),
        ),
        Premise(
            f"the sheet's passives come to +{held}, so part of it may be from something else",
            held >= passive or not is_full(move.sheet),
        ),
    ]


RULE = Rule(
    "ability-bonus-cap",
    check,
    topics=("cap",),
    yields_to=("total-bonus-cap", "effect-timing"),
    waivable=False,
)
