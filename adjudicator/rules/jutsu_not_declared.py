"""A jutsu is named before it is rolled."""

from adjudicator.replay.bonuses import modifier_of
from adjudicator.rules.kit import Fault, Found, Move, Trace, rule
from adjudicator.rules.kit.premises import no_ability_to
from adjudicator.scoresheet import Stated


@rule("jutsu-not-declared", correctable=False, by_name=True)
def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.named and move.named.late and move.throws:
            yield _fault(move, f"rolled first and named {move.name} only afterwards")
    for move in trace.rolled_strikes:
        if not (move.named or move.declared.basic) and (stat := _mental_stat(trace, move)):
            sign = f"it was rolled with {stat.upper()}, which no basic attack uses"
            fault = _fault(move, f"rolled an attack without naming a jutsu, though {sign}")
            fault.show(*move.dice)
            if not move.throws[0].rolled.stat:
                fault.doubt(f"only the size of the modifier suggests {stat.upper()}")
            if trace.facts(Stated, move.index, move.index):
                fault.doubt("that emote may only take the last hit, and the attack's own be missing")
            if not move.dice or len(move.dice[0].dice) <= 1:
                fault.assume(no_ability_to(trace, move.actor, "let a basic attack use it"))
            yield fault


def _fault(move: Move, what: str) -> Fault:
    rolled, emotes = move.throws[0].rolled, move.declared.emotes
    fault = Fault(move, rolled, f"{move.actor} {what}.")
    fault.cite(*move.facts)
    since = emotes[0].index if emotes else rolled.index
    fault.needs_window(since, rolled.index, move.player, ever=not emotes)
    return fault


def _mental_stat(trace: Trace, move: Move) -> str | None:
    modifier = modifier_of(move, move.throws[0], trace.allowances[move])
    stat = move.throws[0].rolled.stat or (modifier.stat if modifier else None)
    if stat is None and move.sheet and (shares := move.throws[0].rolled.shares):
        stats = [name for name, value in move.sheet.mods.items() if value == shares[0].value]
        stat = stats[0] if len(stats) == 1 else None
    swapped = move.sheet is not None and any(one.stat == stat for one in move.sheet.abilities)
    return stat if stat in ("wis", "int") and not swapped else None
