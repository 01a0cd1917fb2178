"""A jutsu is paid for: no deeper discount than allowed, win or lose, and out of CP that is there."""

from adjudicator.events import Event
from adjudicator.faults import Fault, Found, Rule, first_breach, lacks_jutsu, tag_mark
from adjudicator.replay.moves import STRIKES, Move
from adjudicator.replay.pools import Overstatement
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part


def check(trace: Trace) -> Found:
    for move, payment in trace.payments.items():
        assert move.use
        listed = move.listed_cost
        if listed is None:
            yield lacks_jutsu(move.use, "cp")
        least = _least(trace, move)
        if breach := first_breach(payment.stated, [said[1] < least for said in payment.stated]):
            (event, paid), fixed = breach
            yield _underpaid(trace, move, event, paid, fixed[0] if fixed else None)
        elif refusal := _refusal(trace, move):
            yield Fault(
                actor=move.actor,
                event=refusal,
                evidence=[move.event],
                moves=[move],
                impact=f"{move.actor} owes at least {least} CP.",
                message=(
                    f"{move.actor} did not pay for {move.name} because it lost. Both sides of a counter pay."
                ),
            )
        elif (
            payment.had is not None
            and payment.least
            and payment.had < min(payment.least, listed or payment.least)
        ):
            yield Fault(
                actor=move.actor,
                event=move.event,
                evidence=[payment.source],
                moves=[move],
                marks=tag_mark(move),
                jutsu=[] if payment.stated else [move.use],
                sheet=payment.source is None,
                arithmetic=Arithmetic(
                    [Part(move.name, payment.least)], payment.least, max(payment.had, 0), "CP left"
                ),
                impact=f"{move.name} could not have been used.",
                message=(
                    f"{move.actor} used {move.name}, which costs at least {payment.least} CP, "
                    f"with {max(payment.had, 0)} CP left."
                ),
            )
    for overstated in trace.overstatements:
        if overstated.unit == "cp":
            yield from _short_payment(trace, overstated)


def _least(trace: Trace, move: Move) -> int:
    options, listed = trace.options, move.listed_cost
    if listed is None:
        return options.min_cp_cost if move.kind in STRIKES else 0
    return max(listed - options.max_cp_discount, min(options.min_cp_cost, listed))


def _underpaid(trace: Trace, move: Move, event: Event, paid: int, fixed: Event | None) -> Fault:
    least, listed = _least(trace, move), move.listed_cost
    return Fault(
        actor=move.actor,
        event=event,
        evidence=[move.event],
        moves=[move],
        corrected=fixed,
        jutsu=[move.use] if move.jutsu else [],
        marks=[(event, move.use.named.cost_span)] if move.use and event is move.use.event else [],
        arithmetic=Arithmetic([Part("paid", paid)], paid, least, "least that it can cost"),
        impact=f"{move.actor} owes {least - paid} more CP.",
        message=(
            f"{move.actor} paid {paid} CP for {move.name}{f', listed at {listed}' if listed else ''}. "
            f"It cannot cost less than {least}."
        ),
    )


def _lost_counter(trace: Trace, move: Move) -> bool:
    return any(
        clash.answer.kind == "counter" and clash.loser is move for clash in trace.clashes.get(move, ())
    )


def _refusal(trace: Trace, move: Move) -> Event | None:
    event = move.remarked("unpaid", move.actor) if _lost_counter(trace, move) else None
    about_turns = event is not None and any(
        "unpaid" in one.cues and "turn" in one.words for one in event.said.clauses
    )
    return None if about_turns else event


def _short_payment(trace: Trace, overstated: Overstatement) -> Found:
    """A stated CP that shows what one jutsu was paid at."""
    moves = [change.move for change in overstated.changes if change.move in trace.payments]
    excess = overstated.statement.sum.value - overstated.most
    lost = [
        move
        for move in moves
        if move and _lost_counter(trace, move) and (trace.payments[move].least or 0) <= excess
    ]
    move = lost[0] if lost else moves[0] if len(moves) == 1 else None
    if move is None or (trace.payments[move].stated and not lost) or _refusal(trace, move):
        return
    paid = 0 if lost else overstated.start - overstated.statement.sum.value
    if 0 <= paid < _least(trace, move) and (paid or lost):
        fault = _underpaid(trace, move, overstated.statement.event, paid, overstated.corrected)
        fault.evidence = [overstated.source, move.event]
        fault.sheet, fault.doubt = overstated.source is None, overstated.doubt
        yield fault


RULE = Rule("cp-cost", check, topics=("unpaid",))
