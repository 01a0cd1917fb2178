"""A jutsu is paid for: no deeper discount than allowed, win or lose, and out of CP that is there."""

from itertools import islice

from adjudicator.replay.changes import least_cost
from adjudicator.replay.pools import Change, Count, Pool
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, breach, gaps, rule
from adjudicator.rules.kit.premises import count_is_final, entry_says_all
from adjudicator.rules.kit.sums import one_figure
from adjudicator.scoresheet import Fact

# Of one fighter. Each overdraft cites all those before it, so more would only repeat them.
_MOST_PAYMENTS = 30


@rule("cp-cost")
def check(trace: Trace) -> Found:
    for who in trace.fighters:
        pool = trace.pools[who, "cp"]
        yield from islice(_payments(trace, pool, who), _MOST_PAYMENTS)
        for count in pool.counts:
            if count.stated.value > count.most and (fault := _short_count(trace, count)):
                fault.legal = count.most
                fault.needs_pool(trace, fault.actor, count.source, count.stated.index)
                fault.assume(count_is_final(count))
                yield fault
    for move in trace.moves:
        if move.named and not move.ability and move.listed_cost is None:
            yield gaps.lacks_jutsu(move, "cp")


def _payments(trace: Trace, pool: Pool, who: str) -> Found:
    for change in pool.changes:
        move = change.move
        if move.actor != who or change.upkeep or move.void:
            continue
        if short := move.paid and breach(move.paid, lambda one: one.value < least_cost(trace, move)):
            paid, fixed = short[0]
            yield _underpaid(trace, move, paid, paid.value, fixed)
        elif (refusal := move.claim("unpaid", move.player)) and _lost_counter(trace, move):
            message = f"{who} did not pay for {move.name} because it lost. Both sides of a counter pay."
            owed = Impact(f"{who} owes at least {least_cost(trace, move)} CP.")
            yield Fault(move, refusal, message, impact=owed, facts=[move.declared])
        elif change in pool.before and -change.kindest > max(pool.before[change][0], 0):
            yield _overdraft(trace, pool, change)


def _overdraft(trace: Trace, pool: Pool, change: Change) -> Fault:
    had, source = pool.before[change]
    move, cost, left = change.move, -change.kindest, max(had, 0)
    message = f"{move.actor} used {move.name}, which costs at least {cost} CP, with {left} CP left."
    fault = Fault(move, move.declared, message, arithmetic=one_figure(move.name, cost, left, "CP left"))
    spent = (one for one in pool.changes if (source.index if source else -1) < one.index < change.index)
    fault.cite(*change.facts, *(fact for one in spent for fact in one.facts))
    fault.assume(None if move.paid else entry_says_all(move, about=["cost"]))
    fault.needs_pool(trace, move.actor, source, move.index)
    return fault


def _underpaid(trace: Trace, move: Move, at: Fact, paid: int, fixed: Fact | None = None) -> Fault:
    least = least_cost(trace, move)
    listed = f", listed at {move.listed_cost}" if move.listed_cost else ""
    message = f"{move.actor} paid {paid} CP for {move.name}{listed}. It cannot cost less than {least}."
    fault = Fault(move, at, message, corrected=fixed)
    fault.arithmetic = one_figure("paid", paid, least, "least that it can cost")
    fault.impact = Impact(f"{move.actor} owes {least - paid} more CP.")
    fault.cite(*move.facts)
    fault.assume(entry_says_all(move, about=["cost"]) if move.jutsu else None)
    return fault


def _lost_counter(trace: Trace, move: Move) -> bool:
    clashes = trace.clashes.get(move, ())
    return any(clash.answer.kind == "counter" and clash.winner is clash.other(move) for clash in clashes)


def _short_count(trace: Trace, count: Count) -> Fault | None:
    """A stated CP that shows what one jutsu was paid at, or that its upkeep was not."""
    stated, excess = count.stated, count.stated.value - count.most
    upkeep = [one for one in count.changes if one.upkeep]
    if upkeep and excess <= -sum(one.kindest for one in upkeep):
        fault = _underpaid(trace, upkeep[0].move, stated, 0)
        fault.message = f"{stated.about} did not pay the upkeep of {upkeep[0].move.name}."
        fault.arithmetic, fault.impact = None, Impact(f"{stated.about} owes {excess} more CP.")
        return fault
    costs = [one for one in count.changes if one.move.actor == one.who and not one.upkeep]
    lost = [one for one in costs if _lost_counter(trace, one.move) and -one.kindest <= excess]
    if not lost and len(costs) != 1:
        return None
    change = (lost or costs)[0]
    # Paying nothing at all is a slip in the bookkeeping, except after a lost counter.
    paid, lowest = -change.kindest - excess, 0 if lost else 1
    if lowest <= paid < least_cost(trace, change.move):
        return _underpaid(trace, change.move, stated, paid)
    return None
