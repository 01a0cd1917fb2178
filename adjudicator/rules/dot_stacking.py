"""Two DoTs on one pool deal the higher damage for the sum of their rounds."""

from adjudicator.replay.effects import multiplied
from adjudicator.replay.impact import Impact
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from adjudicator.rosters.amounts import dice_of
from adjudicator.rules.kit.faults import Absence, Fault, Found, Rule, breach
from adjudicator.rules.kit.premises import entry_says_all, unlisted
from adjudicator.scoresheet import Figure


def check(trace: Trace) -> Found:
    for dot in trace.effects.dots:
        move, old = dot.move, dot.over
        yield from unlisted([move], "dot")
        if old is None or dot.amount is None or dot.later is None:
            continue
        rounds = dot.later + trace.options.landing_counts_as_round
        if move.claim("crit") and trace.options.crit_extends_effects:
            rounds = multiplied(rounds, trace.options)
        most = dot.amount + (trace.breakdowns[move].allowed if move in trace.breakdowns else 0)
        since = sorted(
            (one for one in (*move.ticks, *old.move.ticks) if one.index > move.index),
            key=lambda one: one.index,
        )
        ticks = [one for one in since if trace.turn_at(one.index) is trace.turn_at(since[0].index)]
        both = (old.amount or 0) + dice_of(move.jutsu.dot.damage if move.jutsu and move.jutsu.dot else 0).flat
        found: list[tuple[Figure, Figure | None, int, str]] = [
            *(
                (*pair, dot.amount, "damage a round")
                for pair in breach(ticks, lambda one: one.value == both or one.value > most)
            ),
            *(
                (*pair, rounds, "rounds")
                for pair in breach(move.rounds_said("dot"), lambda one: one.value > rounds)
            ),
        ]
        for claim, fixed, limit, what in found[:1]:
            yield Fault(
                actor=move.player,
                at=claim,
                facts=[*move.facts, *old.move.facts],
                premises=[
                    entry_says_all(move, "stack", about=["damage", "effect"]),
                    entry_says_all(old.move, "stack", about=["damage", "effect"]),
                ],
                absences=[Absence(old.move.index, claim.index, [])] * (what == "rounds"),
                move=move,
                corrected=fixed,
                arithmetic=Arithmetic([Part(what, claim.value)], claim.value, limit, f"legal {what}"),
                impact=Impact(f"It is {limit} {what}, not {claim.value}.", uncounted=True),
                message=f"{move.actor} claimed {claim.value} {what} from {old.move.name} and {move.name}. "
                f"They give {dot.amount} a round for {rounds} rounds.",
            )


RULE = Rule("dot-stacking", check, topics=("tick",))
