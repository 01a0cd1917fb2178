"""Finds where a player put a fault right."""

from adjudicator.events import Event
from adjudicator.faults import Fault, Rule
from adjudicator.replay.trace import Trace

_MECHANICS = (
    "cap",
    "swap",
    "tick",
    "stun",
    "crit",
    "miss",
    "free",
    "stack",
    "reroll",
    "freed",
    "failed",
    "expire",
)


def put_right(trace: Trace, rule: Rule, fault: Fault) -> Event | None:
    """The message that puts the fault right, if it comes before the next turn starts."""
    until = trace.end_of(trace.turn_at(fault.event))
    withdrawn = fault.moves[0].withdrawn if fault.moves and rule.correctable else None
    for event in (fault.corrected, withdrawn):
        if event and event.index <= until + 1:
            return event
    rolled_on = bool(fault.moves) and any(
        throw.event.index > fault.event.index for throw in fault.moves[0].throws
    )
    if not rule.correctable or (
        rolled_on and fault.moves[0].against is not None and fault.event is fault.moves[0].event
    ):
        return None
    for event in trace.between(fault.event.index + 1, until):
        said = event.said.said
        if event.who != fault.actor or event.roll or (event.emoted and not event.out_of_character):
            continue
        on_topic = not (said | event.said.denied).isdisjoint((*rule.topics, *_MECHANICS))
        restates = event.index == fault.event.index + 1 and bool(event.said.sums and fault.event.said.sums)
        if ("retract" in said and not event.tags) or (
            "fix" in said and (on_topic or restates or _owns_up(event))
        ):
            return event
    return None


def _owns_up(event: Event) -> bool:
    words = {word for clause in event.said.clauses for word in clause.words}
    return not words.isdisjoint(
        ("right", "bad", "mb", "mistake", "misread", "miscounted", "meant", "correction")
    )
