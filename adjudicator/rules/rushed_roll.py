"""The attacker leaves time for a counter, or asks. Never more than a note."""

from adjudicator.rules.kit import Fault, Found, Gap, Trace, rule


@rule("rushed-roll")
def check(trace: Trace) -> Found:
    for move in trace.of_kind["attack"]:
        emotes = move.declared.emotes
        if not move.throw or not emotes or move.declared.beside is not None:
            continue
        rolled = move.throw.rolled
        if rolled.place.time is None:
            yield Gap("The log has no times.")
            return
        seconds = rolled.place.seconds_since(emotes[-1])[1]
        if seconds > trace.options.rushed_roll_seconds or move.has_trait("uncounterable"):
            continue
        if not any(one.index < rolled.index for one in (*move.claims, *(a.declared for a in move.answers))):
            message = f"{move.actor} rolled {seconds:.0f} s after the emote, without asking about a counter."
            harmless = "This is a courtesy, and breaks no rule."
            yield Fault(move, rolled, message, harmless=harmless, facts=[move.declared])
