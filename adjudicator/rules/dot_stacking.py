"""Two DoTs on one pool deal the higher damage for the sum of their rounds."""

from collections.abc import Sequence

from adjudicator.replay.effects import Dot, multiplied
from adjudicator.rosters.amounts import dice_of
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, breach, gaps, rule
from adjudicator.rules.kit.premises import entry_says_all
from adjudicator.rules.kit.sums import one_figure
from adjudicator.scoresheet import Figure, Lasts, Mentioned, Ticked


@rule("dot-stacking", topics=["tick"])
def check(trace: Trace) -> Found:
    for dot in trace.effects.dots:
        move, old = dot.move, dot.over
        yield from gaps.unlisted([move], "dot")
        if old is None or dot.amount is None or dot.later is None:
            continue
        rounds = dot.later + trace.options.landing_counts_as_round
        if move.claim("crit") and trace.options.crit_extends_effects:
            rounds = multiplied(rounds, trace.options)
        too_long = breach(move.rounds_said("dot"), lambda one: one.value > rounds)
        if not (found := _added_up(move, old) or too_long):
            continue
        claim, fixed = found[0]
        limit, what = (rounds, "rounds") if isinstance(claim, Lasts) else (dot.amount, "damage a round")
        claimed = f"{move.actor} claimed {claim.value} {what} from {old.move.name} and {move.name}"
        message = f"{claimed}. They give {dot.amount} a round for {rounds} rounds."
        fault = Fault(move, claim, message, corrected=fixed)
        fault.arithmetic = one_figure(what, claim.value, limit, f"legal {what}")
        fault.impact = Impact(f"It is {limit} {what}, not {claim.value}.", uncounted=True)
        fault.go_by(move, old.move, may="stack", about=["damage", "effect"])
        if isinstance(claim, Lasts):
            fault.needs_window(old.move.index, claim.index)
        yield fault
    if trace.unlisted:
        yield from _unlisted(trace)


def _unlisted(trace: Trace) -> Found:
    """With no entries to go by, a tick that grows by addition as another hit lands is worth a question."""
    latest: dict[str, Ticked] = {}
    for tick in trace.facts(Ticked):
        old, moves = latest.get(tick.who), trace.turn_near(tick.index).moves
        hit = next((one for one in reversed(moves) if one.player == tick.who and one.dice), None)
        if not (old and hit and hit.is_unlisted and old.index < hit.index < tick.index):
            latest[tick.who] = tick
        elif _is_a_sum(trace, tick, old):
            latest[tick.who] = tick
            grown = f"{tick.who}'s damage over time grew from {old.value} to {tick.value} a round"
            fault = Fault(hit, tick, f"{grown} with {hit.name}. Of two, only the higher ticks.")
            fault.show(old, hit.declared)
            fault.assume(entry_says_all(hit, "tick for that much", about=["damage", "effect"]))
            yield fault


def _is_a_sum(trace: Trace, tick: Ticked, old: Ticked) -> bool:
    said = {value for one in trace.facts(Mentioned, tick.index, tick.index) for value in one.values}
    return tick.value == 2 * old.value or {old.value, tick.value - old.value} <= said


def _added_up(move: Move, old: Dot) -> Sequence[tuple[Figure, Figure | None]]:
    """A tick that is said outright to be the sum of both."""
    both = (old.amount or 0) + dice_of(move.jutsu.dot.damage if move.jutsu and move.jutsu.dot else 0).flat
    since = [one for one in (*move.ticks, *old.move.ticks) if one.index > move.index and one.hard]
    return breach(sorted(since, key=lambda one: one.index), lambda one: one.value == both)
