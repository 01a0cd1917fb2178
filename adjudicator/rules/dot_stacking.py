"""Two DoTs on one pool deal the higher damage for the sum of their rounds."""

from adjudicator.amounts import dice_of
from adjudicator.faults import Fault, Found, Rule, lacks_jutsu
from adjudicator.replay.effects import stated
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part


def check(trace: Trace) -> Found:
    for dot in trace.effects.all_dots:
        move, old = dot.move, dot.over
        if move.use and not move.jutsu:
            yield lacks_jutsu(move.use, "dot")
        if (
            old is None
            or dot.amount is None
            or old.amount is None
            or move.jutsu is None
            or move.jutsu.dot is None
        ):
            continue
        both = old.amount + dice_of(move.jutsu.dot.damage).flat
        ticks = [tick for tick in dot.ticks if tick.statement.event.who == move.actor]
        summed = next(
            (
                tick.statement
                for tick in ticks
                if tick.statement.sum.value > dot.amount and tick.statement.sum.value == both
            ),
            None,
        )
        rounds = stated(move, "rounds", "tick")
        longest = dot.rounds or 0
        claim = summed or (rounds if rounds and dot.rounds and rounds.sum.value > longest else None)
        if claim:
            value, limit, what = (
                (claim.sum.value, dot.amount, "damage a round")
                if summed
                else (claim.sum.value, dot.rounds or 0, "rounds")
            )
            yield Fault(
                actor=move.actor,
                event=claim.event,
                evidence=[old.move.event, move.event],
                moves=[move],
                jutsu=[move.use, old.move.use],
                marks=[(claim.event, claim.sum.span)],
                arithmetic=Arithmetic([Part(what, value)], value, limit, f"legal {what}"),
                impact=f"It is {limit} {what}, not {value}.",
                message=(
                    f"{move.actor} claimed {value} {what} from {old.move.name} and {move.name}. "
                    f"They give {dot.amount} a round for {dot.rounds} rounds."
                ),
            )


RULE = Rule("dot-stacking", check, topics=("tick",))
