"""All bonuses together add only so much to one roll."""

from adjudicator.rules.kit import Found, Gap, Trace, breach, rule
from adjudicator.rules.kit.premises import sheet_is_current
from adjudicator.rules.kit.sums import bonuses_over, kind_of_roll, laid_out, padded_roll, spelt_out


@rule("total-bonus-cap", topics=["cap"], waivable=False)
def check(trace: Trace) -> Found:
    options = trace.options
    cap = options.total_cap + (options.ability_cap if options.total_cap_on_top else 0)
    for move in trace.rolled_strikes:
        if trace.allowances[move].most > cap and not trace.bonuses[move]:
            yield Gap(f"{move.actor} did not say what they added to every roll.")
    for move, bonuses in bonuses_over(trace, cap):
        for bonus, fixed in breach(bonuses, lambda one: one.amount > cap):
            arithmetic = laid_out(bonus.shares, bonus.amount, "bonuses", cap, "cap on all bonuses")
            added = f"{move.actor} added +{bonus.amount} to this {kind_of_roll(move)}"
            message = f"{added}{spelt_out(arithmetic.parts)}. The cap is +{cap}."
            fault = padded_roll(trace, move, bonus, fixed, bonus.amount - cap, message)
            fault.arithmetic = arithmetic
            fault.show(move.declared)
            if bonus.modifier.from_sheet:
                fault.assume(sheet_is_current(trace, move.actor))
            yield fault
