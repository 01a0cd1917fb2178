"""All bonuses together add only so much to one roll."""

from adjudicator.faults import Fault, Found, Gap, Rule, first_breach, laid_out, spelt_out
from adjudicator.impact import impact_of_roll
from adjudicator.replay.bonuses import bonuses_of
from adjudicator.replay.moves import STRIKES
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    options = trace.options
    cap = options.total_cap + options.ability_cap * options.total_cap_on_top
    for move in trace.moves:
        bonuses = bonuses_of(trace, move)
        if move.throw and not bonuses and move.kind in STRIKES and trace.boosts[move].most >= cap:
            yield Gap(f"{move.actor} did not say what they added to every roll.")
        if breach := first_breach(bonuses, [one.amount > cap for one in bonuses]):
            bonus, fixed = breach
            arithmetic = laid_out(bonus.terms, bonus.amount, "bonuses", cap, "cap on all bonuses")
            roll = move.throws[0].roll
            yield Fault(
                actor=move.actor,
                event=bonus.event,
                evidence=[move.event, move.throws[0].event],
                moves=[move],
                marks=[(bonus.event, bonus.span)],
                arithmetic=arithmetic,
                corrected=fixed.event if fixed else None,
                sheet=roll.modifier is None and len(roll.terms) < 2,
                doubt=bonus.doubt,
                impact=impact_of_roll(trace, move, bonus.total - bonus.amount + cap),
                message=(
                    f"{move.actor} added +{bonus.amount} to this "
                    f"{'attack' if move.kind in STRIKES else 'defense'}{spelt_out(arithmetic)}. "
                    f"The cap is +{cap}."
                ),
            )


RULE = Rule("total-bonus-cap", check, topics=("cap",), waivable=False)
