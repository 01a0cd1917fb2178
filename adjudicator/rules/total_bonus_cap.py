"""All bonuses together add only so much to one roll."""

from adjudicator.replay.impact import of_roll
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Gap, Rule, breach, laid_out, spelt_out
from adjudicator.rules.kit.premises import sheet_is_current
from adjudicator.scoresheet import STRIKES


def check(trace: Trace) -> Found:
    options = trace.options
    cap = options.total_cap + options.ability_cap * options.total_cap_on_top
    for move in trace.moves:
        if (
            move.throws
            and not trace.bonuses[move]
            and move.kind in STRIKES
            and trace.allowances[move].most > cap
        ):
            yield Gap(f"{move.actor} did not say what they added to every roll.")
        for bonus, fixed in breach(trace.bonuses[move], lambda one: one.amount > cap):
            arithmetic = laid_out(bonus.shares, bonus.amount, "bonuses", cap, "cap on all bonuses")
            legal = bonus.total - bonus.amount + cap
            yield Fault(
                actor=move.player,
                at=bonus.fact,
                facts=[move.throws[0].rolled],
                context=[move.declared],
                premises=[sheet_is_current(trace, move.actor) if bonus.modifier.from_sheet else None],
                move=move,
                legal=legal,
                corrected=fixed.fact if fixed else None,
                arithmetic=arithmetic,
                impact=of_roll(trace, move, legal),
                message=f"{move.actor} added +{bonus.amount} to this "
                f"{'attack' if move.kind in STRIKES else 'defense'}{spelt_out(arithmetic.parts)}. "
                f"The cap is +{cap}.",
            )


RULE = Rule("total-bonus-cap", check, topics=("cap",), waivable=False)
