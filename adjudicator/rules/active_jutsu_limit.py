"""One buff and one clone jutsu run at a time."""

from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import entry_says_all, unlisted


def check(trace: Trace) -> Found:
    yield from unlisted((move for move in trace.actions if move.kind == "support"), "active")
    for move, running in trace.effects.overlaps:
        old, turn = running[-1].move, trace.turn_of[move]
        dropped = old.claim("dropped")
        dropped = dropped if dropped and dropped.index <= turn.end else None
        if (
            len(running) >= trace.options.active_jutsu_per_kind
            and move.jutsu
            and not (dropped and dropped.index == move.index)
        ):
            soon = turn.last_own is trace.turn_of[old] or turn is trace.turn_of[old]
            yield Fault(
                actor=move.player,
                at=move.declared,
                facts=[*move.facts, *old.facts],
                premises=[
                    entry_says_all(move, about=["effect", "action"]),
                    entry_says_all(old, about=["effect", "action"]),
                    Premise(
                        f"the roster does not say how long {old.name} lasts",
                        running[-1].rounds is not None or soon,
                    ),
                ],
                absences=[Absence(old.index, move.index, [move.player])],
                move=move,
                corrected=dropped,
                message=f"{move.actor} started {move.name}, a second {move.jutsu.active} jutsu, "
                f"while {old.name} was still running.",
            )


RULE = Rule("active-jutsu-limit", check)
