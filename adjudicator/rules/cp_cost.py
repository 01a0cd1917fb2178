"""A jutsu is paid for: no deeper discount than allowed, win or lose, and out of CP that is there."""

from itertools import islice

from adjudicator.replay.changes import least_cost
from adjudicator.replay.impact import Impact
from adjudicator.replay.moves import Move
from adjudicator.replay.pools import Change, Count, Pool
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from adjudicator.rules.kit.faults import Absence, Fault, Found, Rule, breach
from adjudicator.rules.kit.premises import count_is_final, entry_says_all, lacks_jutsu, sheet_is_current
from adjudicator.scoresheet import Fact, Stated

# Of one fighter. Each overdraft cites all those before it, so more would only repeat them.
_MOST_PAYMENTS = 30


def check(trace: Trace) -> Found:
    for who in trace.scoresheet.fighters:
        pool = trace.pools[who, "cp"]
        costs = (one for one in pool.changes if one.move.actor == who and not (one.upkeep or one.move.void))
        faults = (
            fault for one in costs if one.index == one.move.index for fault in _payment(trace, pool, one)
        )
        yield from islice(faults, _MOST_PAYMENTS)
        for count in pool.counts:
            if count.stated.value > count.most:
                yield from _short_count(trace, count)
    for move in trace.moves:
        if move.named and not move.ability and move.listed_cost is None:
            yield lacks_jutsu(move, "cp")


def _payment(trace: Trace, pool: Pool, change: Change) -> Found:
    move, least = change.move, least_cost(trace, change.move)
    had, source = pool.before.get(change, (None, None))
    refusal = move.claim("unpaid", move.player) if _lost_counter(trace, move) else None
    if any(paid.value < least for paid in move.paid):
        for paid, fixed in breach(move.paid, lambda one: one.value < least):
            yield _underpaid(trace, move, paid, paid.value, fixed)
    elif refusal:
        yield Fault(
            actor=move.player,
            at=refusal,
            facts=move.facts[:1],
            move=move,
            impact=Impact(f"{move.actor} owes at least {least} CP."),
            message=f"{move.actor} did not pay for {move.name} because it lost. Both sides of a counter pay.",
        )
    elif had is not None and 0 < -change.kindest > had:
        yield Fault(
            actor=move.player,
            at=move.declared,
            facts=[
                *change.facts,
                source,
                *(fact for one in _spent_since(pool, source, change) for fact in one.facts),
            ],
            premises=[
                entry_says_all(move, about=["cost"]) if not move.paid else None,
                None if source else sheet_is_current(trace, move.actor),
            ],
            absences=[Absence(source.index if source else 0, move.index, [])],
            move=move,
            arithmetic=Arithmetic(
                [Part(move.name, -change.kindest)], -change.kindest, max(had, 0), "CP left"
            ),
            message=f"{move.actor} used {move.name}, which costs at least {-change.kindest} CP, "
            f"with {max(had, 0)} CP left.",
        )


def _spent_since(pool: Pool, source: Stated | None, change: Change) -> list[Change]:
    return [one for one in pool.changes if (source.index if source else -1) < one.index < change.index]


def _underpaid(trace: Trace, move: Move, at: Fact, paid: int, fixed: Fact | None) -> Fault:
    least, listed = least_cost(trace, move), move.listed_cost
    return Fault(
        actor=move.player,
        at=at,
        facts=move.facts,
        premises=[entry_says_all(move, about=["cost"]) if move.jutsu else None],
        move=move,
        corrected=fixed,
        arithmetic=Arithmetic([Part("paid", paid)], paid, least, "least that it can cost"),
        impact=Impact(f"{move.actor} owes {least - paid} more CP."),
        message=f"{move.actor} paid {paid} CP for "
        f"{move.name}{f', listed at {listed}' if listed else ''}. It cannot cost less than {least}.",
    )


def _lost_counter(trace: Trace, move: Move) -> bool:
    clashes = trace.clashes.get(move, ())
    return any(clash.answer.kind == "counter" and clash.winner is clash.other(move) for clash in clashes)


def _short_count(trace: Trace, count: Count) -> Found:
    """A stated CP that shows what one jutsu was paid at, or that its upkeep was not."""
    excess, costs = (
        count.stated.value - count.most,
        [one for one in count.changes if one.move.actor == one.who and not one.upkeep],
    )
    lost = [one for one in costs if _lost_counter(trace, one.move) and -one.kindest <= excess]
    upkeep = [one for one in count.changes if one.upkeep]
    change = next(iter(lost or costs[: len(costs) == 1]), None)
    if upkeep and excess <= -sum(one.kindest for one in upkeep):
        fault = _underpaid(trace, upkeep[0].move, count.stated, 0, None)
        fault.message = f"{count.stated.about} did not pay the upkeep of {upkeep[0].move.name}."
        fault.arithmetic, fault.impact = None, Impact(f"{count.stated.about} owes {excess} more CP.")
    elif change and bool(not lost) <= -change.kindest - excess < least_cost(trace, change.move):
        fault = _underpaid(trace, change.move, count.stated, -change.kindest - excess, None)
    else:
        return
    fault.facts, fault.legal = [*fault.facts, count.source], count.most
    fault.premises = [
        *fault.premises,
        None if count.source else sheet_is_current(trace, fault.actor),
        count_is_final(count),
    ]
    fault.absences = [Absence(count.source.index if count.source else 0, count.stated.index, [])]
    yield fault


RULE = Rule("cp-cost", check)
