"""What was declared is not swapped for something else, unless everyone agrees."""

from adjudicator.faults import Fault, Found, Rule, tag_mark
from adjudicator.replay.moves import STRIKES, Move
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for move in trace.moves:
        old = move.replaces
        if old is None:
            continue
        rolled = move.throws[0].event if move.throws else None
        message = f"{move.actor} declared {old.name} and then changed it to {move.name}"
        if old.event is move.event:
            message += ", by editing the message"
        elif old.event.message.deleted:
            message += ", deleting the first message"
        until = rolled.index if rolled else trace.end_of(trace.turn_of[move])
        yield Fault(
            actor=move.actor,
            event=move.event,
            evidence=[old.event, rolled],
            moves=[move],
            message=message + ".",
            marks=[*tag_mark(move), *(tag_mark(old) if old.event is not move.event else ())],
            silence="turn",
            window=(old.event.index, until),
            waits=rolled is None,
            doubt=_doubt(old, move),
            corrected=move.withdrawn if not rolled else None,
        )


def _doubt(old: Move, new: Move) -> str | None:
    for use in (old.use, new.use):
        if use and not use.sure and not (use.named.tagged and not use.jutsu and new.event.said.has("swap")):
            return f'"{use.named.text}" may be another spelling of the same jutsu, or no jutsu at all'
    hinted = any(
        one.said.has("swap") or one.said.asked or "retract" in one.said.said
        for one in (new.event, *old.remarks)
        if one.who == new.actor
    )
    if (
        old.use
        and not old.jutsu
        and not hinted
        and old.event is not new.event
        and not old.event.message.deleted
    ):
        return f"{old.name} may have been an action of its own; its entry in the roster would settle it"
    if not new.throws and new.kind in STRIKES:
        return "the new action was never rolled, so the change may not have gone ahead"
    return None


RULE = Rule("declaration-changed", check, topics=("swap",), agreeable=True, correctable=False)
