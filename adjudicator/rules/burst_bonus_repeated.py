"""A damage or healing bonus counts when a lasting effect lands, not on its later ticks."""

from adjudicator.replay.impact import Impact
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from adjudicator.rosters.amounts import dice_of
from adjudicator.rules.kit.faults import Fault, Found, Premise, Rule, breach
from adjudicator.rules.kit.premises import entry_says_all
from adjudicator.scoresheet import Ticked


def check(trace: Trace) -> Found:
    for move in trace.moves:
        jutsu, landing = move.jutsu, trace.turn_of[move]
        listed = dice_of(jutsu.dot.damage if jutsu.dot else jutsu.heal).most if jutsu else None
        stacked = any(dot.move is move and dot.over for dot in trace.effects.dots) if move.ticks else False
        later = [
            tick for tick in move.ticks if tick.index > landing.end and not tick.multiplied and not stacked
        ]
        for turn in dict.fromkeys(trace.turn_at(tick.index) for tick in later):
            ticks = [tick for tick in later if trace.turn_at(tick.index) is turn]
            for tick, fixed in breach(ticks, lambda one: _extra(one, listed) > 0):
                extra = _extra(tick, listed)
                held = {one.damage.flat for one in trace.allowances[move].sources}
                plain = (
                    bool(tick.shares)
                    or extra in held
                    or tick.value in (one.value for one in (*move.damages, move.ticks[0]) if one is not tick)
                )
                legal = tick.value - extra
                yield Fault(
                    actor=move.player,
                    at=tick,
                    facts=move.facts[:1] if tick.shares else move.facts,
                    premises=[
                        None
                        if any(one.label for one in tick.shares)
                        else entry_says_all(move, "tick for that much", about=["damage"]),
                        Premise(f"the {tick.value} may be more than this one tick", plain),
                    ],
                    corrected=fixed,
                    arithmetic=Arithmetic(
                        [Part("tick", legal), Part("bonus", extra)], tick.value, legal, "the tick alone"
                    ),
                    impact=Impact(
                        f"The tick is {legal}, not {tick.value}.", dict.fromkeys(trace.victims[move], extra)
                    ),
                    message=f"{move.actor} added a +{extra} bonus to a later tick of {move.name}. "
                    "It counts only when the jutsu lands.",
                )


def _extra(tick: Ticked, listed: int | None) -> int:
    return tick.value - listed if listed else sum(share.value for share in tick.shares)


RULE = Rule("burst-bonus-repeated", check, topics=("tick",))
