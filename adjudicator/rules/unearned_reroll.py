"""Without a tie, the first roll stands."""

from adjudicator.replay.clashes import Clash
from adjudicator.replay.impact import of_roll
from adjudicator.replay.moves import Throw
from adjudicator.rules.kit import Fault, Found, Move, Trace, rule
from adjudicator.scoresheet import GUARDS, STRIKES


@rule("unearned-reroll", topics=["reroll"], yields_to=["wrong-stat", "roll-math"])
def check(trace: Trace) -> Found:
    for move in [one for one in trace.moves if len(one.throws) > 1]:
        again = next((throw for throw in move.throws if throw.rolled.role == "again"), None)
        if again and again.natural > move.throws[0].natural and trace.clashes.get(move):
            yield from _better_roll(trace, trace.clashes[move][0], move, again)


def _better_roll(trace: Trace, clash: Clash, move: Move, again: Throw) -> Found:
    first, own, theirs = move.throws[0], clash.scores[move].likely, clash.scores[clash.other(move)].likely
    rolled = own + again.natural - first.natural
    decisive = own < theirs < rolled
    told = next((one for one in again.totals if one.value >= again.rolled.value), None)
    turned = decisive and _is_played_as_won(clash, move, again)
    # A defender need claim nothing: it is enough that no damage follows.
    spared = decisive and move.kind in GUARDS and not clash.shown
    if not (told or turned or spared):
        return
    went_by = f"went by the {again.natural} instead of the {first.natural}"
    at = told or (clash.claim if turned else None) or again.rolled
    fault = Fault(move, at, f"{move.actor} rolled again with no tie, and {went_by}.")
    fault.agreeable = (first.rolled.index, again.rolled.index)
    fault.impact = of_roll(trace, move, own)
    fault.cite(first.rolled, again.rolled)
    fault.doubt("the log does not show which roll they went by", unless=told or turned)
    fault.doubt("it would not have won either, so it may be for something else", unless=rolled > theirs)
    if clash.action.claim("tie") or clash.favourite is None:
        fault.doubt("the first rolls may have tied")
    elif clash.favourite is move:
        fault.doubt("the first roll had won, so this may be for another move")
    yield fault


def _is_played_as_won(clash: Clash, move: Move, again: Throw) -> bool:
    damaged = any(one.index > again.rolled.index for one in (*move.dice, *move.damages))
    return (move.kind in STRIKES and damaged) or (clash.winner is move and clash.shown)
