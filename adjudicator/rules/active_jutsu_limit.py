"""One buff and one clone jutsu run at a time."""

from adjudicator.rules.kit import Fault, Found, Trace, gaps, rule


@rule("active-jutsu-limit")
def check(trace: Trace) -> Found:
    yield from gaps.unlisted(trace.of_kind["support"], "active")
    for move, running in trace.effects.overlaps:
        old, turn = running[-1].move, trace.turn_of[move]
        dropped = old.claim("dropped")
        swapped = dropped and dropped.index == move.index
        if len(running) < trace.options.active_jutsu_per_kind or not move.jutsu or swapped:
            continue
        second = f"{move.name}, a second {move.jutsu.active} jutsu"
        message = f"{move.actor} started {second}, while {old.name} was still running."
        fault = Fault(move, move.declared, message, corrected=dropped)
        fault.go_by(move, old, about=["effect", "action"])
        if running[-1].rounds is None and trace.turn_of[old] not in (turn, turn.last_own):
            fault.doubt(f"the roster does not say how long {old.name} lasts")
        fault.needs_window(old.index, move.index, move.player)
        yield fault
