"""Passive abilities add only so much to one roll."""

from adjudicator.faults import Fault, Found, Gap, Rule, first_breach, laid_out, spelt_out
from adjudicator.impact import impact_of_roll
from adjudicator.replay.bonuses import bonuses_of, passive_share
from adjudicator.replay.moves import STRIKES, Move
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part


def check(trace: Trace) -> Found:
    cap = trace.options.ability_cap
    for move in trace.moves:
        boosts = trace.boosts[move]
        bonuses = bonuses_of(trace, move)
        breach = first_breach(
            bonuses, [one.amount > cap and passive_share(one, boosts)[0] > cap for one in bonuses]
        )
        if (
            move.throw
            and not move.throw.complete
            and not move.announced
            and move.kind in STRIKES
            and boosts.most > cap
        ):
            yield Gap(f"{move.actor} did not say what they added to every roll.")
        if breach is None:
            continue
        bonus, fixed = breach
        passive, labelled = passive_share(bonus, boosts)
        if not labelled and (boosts.unlisted[1:] or (boosts.unlisted and boosts.unlisted[0] != move.name)):
            yield Gap(
                f"The roster does not say what {boosts.unlisted[0]} adds, "
                f"so {move.actor}'s passive share is unknown."
            )
            continue
        own = [Part(source.name, source.roll) for source in boosts.passives if source.roll]
        arithmetic = laid_out(bonus.terms, passive, "passive abilities", cap, "cap on passives")
        if sum(part.value for part in own) == passive:
            arithmetic = Arithmetic(own, passive, cap, "cap on passives")
        yield Fault(
            actor=move.actor,
            event=bonus.event,
            evidence=[move.event, move.throws[0].event],
            moves=[move],
            marks=[(bonus.event, bonus.span)],
            arithmetic=arithmetic,
            corrected=fixed.event if fixed else None,
            sheet=not labelled,
            jutsu=[] if labelled else [move.use],
            doubt=bonus.doubt or (None if labelled else _doubt(trace, move, passive)),
            impact=impact_of_roll(trace, move, bonus.total - passive + cap),
            message=(
                f"{move.actor} applied +{passive} from passive abilities to one roll{spelt_out(arithmetic)}. "
                f"The cap is +{cap}."
            ),
        )


def _doubt(trace: Trace, move: Move, passive: int) -> str | None:
    boosts = trace.boosts[move]
    if not boosts.has_sheet or boosts.unlisted:
        return (
            "part of it may come from an Active or a jutsu; "
            f"{move.actor}'s sheet and the jutsu's entry would settle it"
        )
    if sum(source.roll for source in boosts.passives) < passive:
        return f"the sheet's passives do not come to +{passive}, so part of it may come from something else"
    spare = [source for source in boosts.unlit if passive - source.roll <= trace.options.ability_cap]
    if spare and not trace.opening.seen:
        return f"{spare[0].name} may have been on"
    return None


RULE = Rule("ability-bonus-cap", check, topics=("cap",), yields_to=("total-bonus-cap",), waivable=False)
