"""A crit needs a first attack die within the crit range, and some things cannot crit at all."""

from adjudicator.replay.damage import crit_range, is_crit
from adjudicator.replay.effects import listed_rounds
from adjudicator.replay.impact import of_damage
from adjudicator.rules.kit import Fault, Found, Impact, Move, Trace, rule
from adjudicator.rules.kit.premises import entry_says_all, no_ability_to, sheet_is_current
from adjudicator.rules.kit.sums import padded_tick
from adjudicator.scoresheet import Damage, Figure, Lasts

# No ability makes a die this low a crit.
_WIDEST = 15


@rule("false-crit", topics=["crit"], yields_to=["unearned-reroll"])
def check(trace: Trace) -> Found:
    for move in [one for one in trace.rolled_strikes if one.damages or one.ticks or one.lasts]:
        for figure, before in _raised(trace, move):
            immune = _immune(trace, move, figure)
            if immune or not _is_earned(trace, move):
                yield _fault(trace, move, figure, before, immune)
                break
        if move.ticks and not trace.options.crit_extends_effects:
            yield from _later_ticks(trace, move)


def _raised(trace: Trace, move: Move) -> list[tuple[Figure, int]]:
    """Each figure that a crit has grown, and what it was before. Saying "crit" does nothing by itself."""
    blows = trace.breakdowns[move].blows if move in trace.breakdowns else []
    raised: list[tuple[Figure, int]] = []
    raised += [(one.fact, one.base) for one in blows if one.critical and isinstance(one.fact, Damage)]
    for tick in move.ticks:
        if tick.multiplied and tick.index <= trace.turn_of[move].end:
            raised.append((tick, round(tick.value / trace.options.crit_multiplier)))
    if move.lasts and move.claim("crit", move.player):
        for effect, listed in listed_rounds(move).items():
            raised += [(one, listed) for one in move.rounds_said(effect) if one.value > listed]
    return raised


def _immune(trace: Trace, move: Move, figure: Figure) -> str | None:
    jutsu = move.jutsu
    if trace.options.crit_extends_effects:
        return None
    if jutsu and jutsu.damage is None and jutsu.dot and ("poison" in jutsu.traits or jutsu.dot.pool == "cp"):
        return "poison" if "poison" in jutsu.traits else "CP damage"
    return "a duration" if isinstance(figure, Lasts) else None


def _is_earned(trace: Trace, move: Move) -> bool:
    return any(is_crit(one, trace.options) for one in (move, *trace.turn_of[move].made_with(move)))


def _why_not(trace: Trace, move: Move, immune: str | None) -> str:
    lowest, natural = crit_range(move, trace.options), move.throws[0].natural
    if immune:
        return f"with {move.name}, but {immune} cannot crit."
    if any(one.natural >= lowest for one in move.throws[1:]):
        return f"on a reroll. Only the first die, a natural {natural}, can crit."
    return f"on a natural {natural}. They crit on {lowest}{'' if lowest == 20 else ' and up'}."


def _fault(trace: Trace, move: Move, figure: Figure, before: int, immune: str | None) -> Fault:
    claim = move.claim("crit", move.player)
    message = f"{move.actor} claimed a crit {_why_not(trace, move, immune)}"
    fault = Fault(move, claim if claim and claim.hard else figure, message)
    if isinstance(figure, Damage):
        fault.corrected = next((one for one in move.damages[-1:] if one.value <= before), None)
        fault.impact = of_damage(trace, move, figure.value, before)
    else:
        fault.impact = Impact(f"It lasts {before} rounds, not {figure.value}.", uncounted=True)
    fault.cite(figure, *(one.rolled for one in move.throws))
    if move.jutsu:
        fault.assume(entry_says_all(move, about=["roll", "damage"]))
    if immune or move.throws[0].natural <= _WIDEST or (move.sheet and move.sheet.crit_range is not None):
        fault.assume(sheet_is_current(trace, move.actor, ["roll"]))
    else:
        fault.assume(no_ability_to(trace, move.actor, "widen the crit range"))
    fault.doubt("it may be multiplied for something other than a crit", unless=claim)
    return fault


def _later_ticks(trace: Trace, move: Move) -> Found:
    for tick in move.ticks:
        if tick.multiplied and tick.index > trace.turn_of[move].end:
            legal = round(tick.value / trace.options.crit_multiplier)
            applied = f"{move.actor} applied a crit to a later tick of {move.name}"
            fault = padded_tick(trace, move, tick, legal, f"{applied}. Only its landing can crit.")
            fault.cite(move.declared)
            yield fault
