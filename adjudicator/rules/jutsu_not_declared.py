"""A jutsu is named before it is rolled."""

from adjudicator.replay.bonuses import modifier_of
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Absence, Fault, Found, Rule
from adjudicator.rules.kit.premises import sheet_lists_all
from adjudicator.scoresheet import STRIKES


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.throw is None:
            continue
        rolled, emotes = move.throw.rolled, move.declared.emotes
        fault = Fault(actor=move.player, at=rolled, facts=move.facts, move=move, message="")
        fault.absences = [
            Absence(emotes[0].index if emotes else rolled.index, rolled.index, [move.player], ever=not emotes)
        ]
        if move.named and move.named.late:
            fault.message = f"{move.actor} rolled first and named {move.name} only afterwards."
            yield fault
        elif (
            not move.named
            and not move.declared.basic
            and move.kind in STRIKES
            and (stat := _mental_stat(trace, move))
        ):
            plain = len(move.dice) > 0 and len(move.dice[0].dice) > 1
            fault.context = move.dice
            fault.premises = [
                None
                if plain
                else sheet_lists_all(trace, move.actor, "an ability may let a basic attack use it"),
            ]
            fault.message = (
                f"{move.actor} rolled an attack without naming a jutsu, "
                f"though it was rolled with {stat.upper()}, which no basic attack uses."
            )
            yield fault


def _mental_stat(trace: Trace, move: Move) -> str | None:
    modifier = modifier_of(move, move.throws[0], trace.allowances[move])
    stat = move.throws[0].rolled.stat or (modifier.stat if modifier else None)
    if stat is None and move.sheet and (shares := move.throws[0].rolled.shares):
        stats = [name for name, value in move.sheet.mods.items() if value == shares[0].value]
        stat = stats[0] if len(stats) == 1 else None
    swapped = move.sheet is not None and any(one.stat == stat for one in move.sheet.abilities)
    return stat if stat in ("wis", "int") and not swapped else None


RULE = Rule("jutsu-not-declared", check, correctable=False, by_name=True)
