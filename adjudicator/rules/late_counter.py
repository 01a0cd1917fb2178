"""A counter is announced before the attack is rolled."""

from adjudicator.rules.kit import Fault, Found, Move, Trace, rule
from adjudicator.rules.kit.matters import Matter
from adjudicator.rules.kit.play import first_roll, first_word
from adjudicator.scoresheet import Fact, Rolled


@rule("late-counter", topics=["counter"], yields_to=["counter-not-allowed"])
def check(trace: Trace) -> Found:
    for move in trace.of_kind["counter"]:
        rolled, word = first_roll(move.root), move.root.claim("counter-announced", move.player)
        if rolled is None or (move.replaces and move.replaces.kind == "counter"):
            continue
        if first_word(move) < rolled.index or (word and word.index < rolled.index):
            continue
        at = word if word and word.hard and word.index < move.index else move.declared
        yield _fault(trace, move, at, rolled)


def _fault(trace: Trace, move: Move, at: Fact, rolled: Rolled) -> Fault:
    attack, asked = move.root, move.root.claim("counter-asked")
    defended = [one.declared for one in attack.answers if one.actor == move.actor and one.kind == "defense"]
    choices = (attack.claim("counter-declined", move.player), *defended)
    passed_up = next((one for one in choices if one and one.index < rolled.index), None)
    fault = Fault(move, at, f"{move.actor} announced a counter after {attack.actor} had rolled the attack.")
    fault.cite(move.declared, rolled, passed_up)
    fault.show(attack.declared, asked)
    fault.needs_window(passed_up.index + 1 if passed_up else attack.index, rolled.index, move.player)
    if not passed_up:
        _weigh_the_clock(trace, fault, move, rolled, asked if asked and asked.index < rolled.index else None)
    return fault


def _weigh_the_clock(trace: Trace, fault: Fault, move: Move, rolled: Rolled, asked: Fact | None) -> None:
    options, attack = trace.options, move.root
    least, most = rolled.place.seconds_since((attack.declared.place, *attack.declared.emotes)[-1])
    if not options.rushed_roll_excuses_counter:
        room = asked or least > options.rushed_roll_seconds
        fault.doubt(f"{attack.actor} may have rolled too soon to leave room for one", unless=room)
    elif asked is None and most <= options.rushed_roll_seconds:
        fault.harmless = f"{attack.actor} rolled at once, without asking."
    elif least < options.counter_wait_seconds:
        waited = asked and rolled.place.seconds_since(asked.place)[0] >= options.counter_wait_asked_seconds
        unclear = f"the log's times do not show whether {move.actor} had a fair chance to announce it"
        fault.doubt(unclear, Matter("no-time-to-counter", move.actor), unless=waited)
