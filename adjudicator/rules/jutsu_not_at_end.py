"""The jutsu is named at the end of its emote."""

from adjudicator.replay.impact import Impact
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Rule


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.narrated and not move.void:
            yield Fault(
                actor=move.player,
                at=move.narrated,
                facts=move.facts,
                absences=[
                    Absence(
                        move.narrated.index,
                        move.throw.rolled.index if move.throw else trace.turn_of[move].end,
                        [move.player],
                    )
                ],
                move=move,
                impact=Impact("The name came before the roll, so the result stands."),
                message=f"{move.actor} named {move.name} and then went on narrating, "
                "without naming it again at the end.",
            )


RULE = Rule("jutsu-not-at-end", check, correctable=False)
