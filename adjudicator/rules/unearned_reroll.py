"""Without a tie, the first roll stands."""

from adjudicator.replay.impact import of_roll
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Premise, Rule
from adjudicator.scoresheet import GUARDS, STRIKES


def check(trace: Trace) -> Found:
    for move in trace.moves:
        again = next((throw for throw in move.throws if throw.rolled.role == "again"), None)
        clash = next(iter(trace.clashes.get(move, ())), None)
        if again is None or clash is None or again.natural <= move.throws[0].natural:
            continue
        first, own, theirs = move.throws[0], clash.scores[move], clash.scores[clash.other(move)]
        better = own.likely + again.natural - first.natural
        told = next((one for one in again.totals if one.value >= again.rolled.value), None)
        struck = move.kind in STRIKES and any(
            one.index > again.rolled.index for one in (*move.dice, *move.damages)
        )
        turned = own.likely < theirs.likely < better and (struck or (clash.winner is move and clash.shown))
        # A defender need claim nothing: it is enough that no damage follows.
        spared = move.kind in GUARDS and own.likely < theirs.likely < better and not clash.shown
        if not (told or turned or spared) or (clash.favourite is None and not told):
            continue
        yield Fault(
            actor=move.player,
            at=told or (clash.claim if turned else None) or again.rolled,
            facts=[first.rolled, again.rolled],
            premises=[
                Premise("the log does not show which roll they went by", bool(told or turned)),
                Premise(
                    "a tie was called, and the other side's first roll may be missing",
                    not clash.action.claim("tie") or theirs.throw.rolled.index < again.rolled.index,
                ),
                Premise(
                    "the first rolls may have tied",
                    clash.surely_wins(clash.other(move))
                    or clash.surely_wins(move)
                    or (not clash.action.claim("tie") and own.likely != theirs.likely),
                ),
                Premise(
                    "it may have been a second attack, whose defense is missing",
                    clash.favourite is not move or move.kind in GUARDS,
                ),
            ],
            move=move,
            agreeable=(first.rolled.index, again.rolled.index),
            impact=of_roll(trace, move, own.likely),
            message=f"{move.actor} rolled again with no tie, "
            f"and went by the {again.natural} instead of the {first.natural}.",
        )


RULE = Rule("unearned-reroll", check, topics=("reroll",), yields_to=("wrong-stat", "roll-math"))
