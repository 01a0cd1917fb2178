"""Nobody states more HP or CP than the fight has left them."""

from adjudicator.events import Event
from adjudicator.faults import Fault, Found, Rule, lacks_sheet
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part


def check(trace: Trace) -> Found:
    for who in trace.fighters:
        sheet = trace.sheet(who)
        for field in ("hp", "cp"):
            if sheet is None or getattr(sheet, field) is None:
                yield lacks_sheet(who, field)
    unplaced = {event for event, _ in trace.scene.unplaced if event.who in trace.scene.fighters}
    for found in trace.overstatements:
        event, value, unit = found.statement.event, found.statement.sum.value, found.unit.upper()
        if not found.changes:
            continue
        since = found.source.index if found.source else 0
        # No reduction or discount makes a pool rise.
        rose = value > found.start and found.statement.unit != ""
        doubt = found.doubt or next(
            (change.doubt for change in found.changes if change.doubt and not rose), None
        )
        if not unplaced.isdisjoint(trace.between(since + 1, event.index - 1)):
            doubt = doubt or "a roll since the last known value could not be placed"
        if unit == "HP" and _was_told(trace, found.changes[-1].event, event, found.start - value):
            doubt = doubt or f"someone gave the damage as {found.start - value}"
        if value > found.start and found.source is None:
            doubt = (
                doubt
                or f"it is more than the {found.start} they had before, so something may have restored it"
            )
        if doubt and value - found.most <= 2:
            continue
        parts = [
            Part(f"{unit} before", found.start),
            *(Part(change.label, change.amount) for change in found.changes),
        ]
        yield Fault(
            actor=event.who,
            event=event,
            evidence=[found.source, *(change.event for change in found.changes)],
            moves=[
                change.move for change in found.changes if change.move and (unit == "CP" or change.move.doubt)
            ],
            marks=[(event, found.statement.sum.span)],
            relies_on=[change.event for change in found.changes],
            sheet=found.source is None,
            jutsu=[change.move.use for change in found.changes if change.move and change.move.jutsu],
            doubt=doubt,
            corrected=found.corrected or _restated(trace, event, found.most),
            arithmetic=Arithmetic(parts, found.most, value, "stated"),
            impact=f"{event.who} has {value - max(found.most, 0)} {unit} too many"
            + (", and should be knocked out." if found.most <= 0 and unit == "HP" else "."),
            message=(
                f"{event.who} stated {value} {unit}. "
                f"From {found.start}, the fight leaves them {max(found.most, 0)}."
            ),
        )


def _was_told(trace: Trace, wound: Event, statement: Event, loss: int) -> bool:
    """Whether somebody else's last word since the wound was the amount that the player took off."""
    talk = trace.between(wound.index + 1, statement.index - 1)
    return any(one.who != statement.who and one.said.sums and one.said.sums[-1].value == loss for one in talk)


def _restated(trace: Trace, statement: Event, right: int) -> Event | None:
    for event in trace.between(statement.index + 1, statement.index + 3):
        if (
            event.who == statement.who
            and not event.roll
            and any(one.result == right for one in event.said.sums)
        ):
            return event
    return None


RULE = Rule("bookkeeping", check, yields_to=("cp-cost",))
