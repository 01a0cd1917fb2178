"""Without a tie, the first roll stands."""

from adjudicator.faults import Fault, Found, Rule
from adjudicator.impact import impact_of_roll
from adjudicator.replay.moves import GUARDS
from adjudicator.replay.outcomes import claim_of
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for move in trace.moves:
        again = next((throw for throw in move.throws if throw.role == "again"), None)
        first = move.throws[0] if move.throws else None
        if again is None or first is None or again.natural <= first.natural:
            continue
        if any(
            event.who == move.actor and event.index > again.event.index and "retract" in event.said.said
            for event in move.root.remarks
        ):
            continue
        clash = next(iter(trace.clashes.get(move, ())), None)
        tally = next((one for one in again.tallies if one.total >= again.roll.total), None)
        turned = (
            clash is not None
            and clash.winner is move
            and clash.sure
            and clash.by_dice not in (clash.side(move), None)
        )
        lost = clash is not None and clash.by_dice not in (clash.side(move), "tie", None)
        # A defender need claim nothing: it is enough that no damage follows.
        spared = (
            lost
            and clash is not None
            and move.kind in GUARDS
            and again.total >= clash.totals[0]
            and not move.root.damage
        )
        if not (tally or turned or spared) or (clash and clash.by_dice == "tie"):
            continue
        event = tally.event if tally else (claim_of(clash) if clash else None) or again.event
        yield Fault(
            actor=move.actor,
            event=event,
            evidence=[first.event, again.event],
            moves=[move],
            silence="turn",
            waits=not turned,
            window=(first.event.index, trace.end_of(trace.turn_of[move])),
            impact=impact_of_roll(trace, move, first.total),
            doubt=None
            if tally or turned or move.root.verdicts
            else "the log does not show which roll they went by",
            message=(
                f"{move.actor} rolled again with no tie, "
                f"and went by the {again.natural} instead of the {first.natural}."
            ),
        )


RULE = Rule("unearned-reroll", check, topics=("reroll",), agreeable=True)
