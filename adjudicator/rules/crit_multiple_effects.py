"""One crit raises one effect."""

from adjudicator.replay.damage import is_crit
from adjudicator.replay.effects import listed_rounds
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, gaps, rule
from adjudicator.rules.kit.play import first_roll
from adjudicator.rules.kit.premises import damage_is_listed
from adjudicator.scoresheet import STRIKES, Fact


@rule("crit-multiple-effects", topics=["crit"], yields_to=["false-crit"])
def check(trace: Trace) -> Found:
    for move in [one for one in trace.moves if one.lasts or one.is_unlisted]:
        if move.kind in STRIKES and (move.claim("crit") or is_crit(move, trace.options)):
            yield from gaps.unlisted([move], "stun")
            yield from _crit(move, _figures(trace, move))


def _figures(trace: Trace, move: Move) -> dict[str, list[tuple[Fact, bool]]]:
    """For each effect, the figures that were given, and whether the crit had raised them."""
    found = trace.breakdowns.get(move)
    figures: dict[str, list[tuple[Fact, bool]]] = {}
    if found:
        figures["damage"] = [(one.fact, one.critical) for one in found.blows]
    if move not in trace.effects.landed_on_another:
        for effect, listed in listed_rounds(move).items():
            name = "DoT" if effect == "dot" else effect
            figures[name] = [(one, one.value > listed) for one in move.rounds_said(effect)]
    return figures


def _crit(move: Move, figures: dict[str, list[tuple[Fact, bool]]]) -> Found:
    raised = {name: fact for name, said in figures.items() for fact, grown in reversed(said) if grown}
    if len(raised) < 2:
        return
    first, second, *_ = raised
    message = f"{move.actor}'s crit raised both the {first} and the {second}. It may raise one."
    fault = Fault(move, max(raised.values(), key=lambda fact: fact.index), message)
    latest = [figures[name][-1] for name in raised]
    fault.corrected = next((fact for fact, grown in latest if not grown), None)
    fault.impact = Impact(f"{move.actor} has to choose one of them.", uncounted=True)
    fault.go_by(move, about=["damage", "effect"])
    fault.cite(*raised.values())
    fault.show(first_roll(move))
    if "damage" in raised and not any(one.multiplied for one in move.damages):
        fault.assume(damage_is_listed(move))
        rolled = sum(one.value for one in move.dice)
        fault.doubt(
            "the damage is no more than its roll", unless=any(one.value > rolled for one in move.damages)
        )
    yield fault
