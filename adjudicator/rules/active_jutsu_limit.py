"""One buff and one clone jutsu run at a time."""

from adjudicator.faults import Fault, Found, Rule, tag_mark, unlisted
from adjudicator.replay.trace import Trace


def check(trace: Trace) -> Found:
    yield from unlisted((move for move in trace.actions if move.kind == "support"), "active")
    for new, running in trace.effects.overlaps:
        move, old = new.move, running[-1]
        if len(running) < trace.options.active_jutsu_per_kind or move.jutsu is None:
            continue
        end = trace.end_of(trace.turn_of[move])
        dropped = next((one.dropped for one in running if one.dropped and one.dropped.index <= end), None)
        doubt = (
            f"the roster does not say how long {old.move.name} lasts"
            if old.rounds is None and new.since - old.since > 2
            else None
        )
        if move.event.said.has("drop") or "swap" in move.event.said.said:
            doubt = f"the emote may mean that {old.move.name} was dropped"
        yield Fault(
            actor=move.actor,
            event=move.event,
            evidence=[old.move.event],
            moves=[move],
            jutsu=[move.use, old.move.use],
            marks=[*tag_mark(old.move), *tag_mark(move)],
            silence="turn",
            corrected=dropped,
            doubt=doubt,
            message=(
                f"{move.actor} started {move.name}, a second {move.jutsu.active} jutsu, "
                f"while {old.move.name} was still running."
            ),
        )


RULE = Rule("active-jutsu-limit", check)
