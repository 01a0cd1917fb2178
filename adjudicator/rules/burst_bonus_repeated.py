"""A damage or healing bonus counts when a lasting effect lands, not on its later ticks."""

from adjudicator.report import Arithmetic, Part
from adjudicator.rosters.amounts import dice_of
from adjudicator.rules.kit import Fault, Found, Move, Trace, breach, rule
from adjudicator.rules.kit.premises import entry_says_all
from adjudicator.rules.kit.sums import padded_tick
from adjudicator.scoresheet import Ticked


@rule("burst-bonus-repeated", topics=["tick"])
def check(trace: Trace) -> Found:
    merged = {dot.move for dot in trace.effects.dots if dot.over}
    for move in [one for one in trace.moves if one.ticks and one not in merged]:
        later = [one for one in move.ticks if one.index > trace.turn_of[move].end and not one.multiplied]
        for turn in dict.fromkeys(trace.turn_at(tick.index) for tick in later):
            ticks = [tick for tick in later if trace.turn_at(tick.index) is turn]
            for tick, fixed in breach(ticks, lambda one: _extra(move, one) > 0):
                yield _fault(trace, move, tick, fixed)


def _extra(move: Move, tick: Ticked) -> int:
    jutsu = move.jutsu
    listed = dice_of(jutsu.dot.damage if jutsu.dot else jutsu.heal).most if jutsu else None
    return tick.value - listed if listed else sum(share.value for share in tick.shares)


def _fault(trace: Trace, move: Move, tick: Ticked, fixed: Ticked | None) -> Fault:
    extra = _extra(move, tick)
    legal = tick.value - extra
    added = f"{move.actor} added a +{extra} bonus to a later tick of {move.name}"
    fault = padded_tick(trace, move, tick, legal, f"{added}. It counts only when the jutsu lands.")
    fault.corrected = fixed
    parts = [Part("tick", legal), Part("bonus", extra)]
    fault.arithmetic = Arithmetic(parts, tick.value, legal, "the tick alone")
    fault.cite(move.declared, None if tick.shares else move.named)
    if not any(one.label for one in tick.shares):
        fault.assume(entry_says_all(move, "tick for that much", about=["damage"]))
    held = any(one.damage.flat == extra for one in trace.allowances[move].sources)
    fault.doubt(f"the {tick.value} may be more than this one tick", unless=tick.shares or held)
    return fault
