"""The attacker leaves time for a counter, or asks. Never more than a note."""

from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Gap, Rule


def check(trace: Trace) -> Found:
    for move in trace.actions:
        emotes = move.declared.emotes
        if move.kind != "attack" or not move.throw or not emotes or move.declared.beside is not None:
            continue
        rolled = move.throw.rolled
        if rolled.place.time is None:
            yield Gap("The log has no times.")
            return
        seconds = rolled.place.seconds_since(emotes[-1])[1]
        spoken = any(one.index < rolled.index for one in (*move.claims, *(a.declared for a in move.answers)))
        if (
            seconds <= trace.options.rushed_roll_seconds
            and not spoken
            and not move.has_trait("uncounterable")
        ):
            yield Fault(
                actor=move.player,
                at=rolled,
                facts=[move.declared],
                move=move,
                harmless="This is a courtesy, and breaks no rule.",
                message=f"{move.actor} rolled {seconds:.0f} s after the emote, "
                "without asking about a counter.",
            )


RULE = Rule("rushed-roll", check)
