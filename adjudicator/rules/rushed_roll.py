"""The attacker leaves time for a counter, or asks. Never more than a note."""

from adjudicator.events import seconds_between
from adjudicator.faults import Fault, Found, Gap, Rule
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    for move in trace.actions:
        if (
            move.kind != "attack"
            or not move.throws
            or not move.emotes
            or move.repeat
            or move.has_trait("uncounterable")
        ):
            continue
        roll, emote = move.throws[0].event, move.emotes[-1]
        if roll.message.time is None:
            yield Gap("The log has no times.")
            return
        answered = any(event.who != move.actor for event in trace.between(emote.index, roll.index))
        asked = move.asked_counter is not None and move.asked_counter.index < roll.index
        seconds = seconds_between(emote, roll)[1]
        if (
            not answered
            and not asked
            and seconds <= trace.options.rushed_roll_seconds
            and not move.remarked("uncounterable")
        ):
            yield Fault(
                actor=move.actor,
                event=roll,
                evidence=[emote],
                moves=[move],
                harmless="This is a courtesy, and breaks no rule.",
                message=(
                    f"{move.actor} rolled {seconds:.0f} s after the emote, without asking about a counter."
                ),
            )


RULE = Rule("rushed-roll", check)
