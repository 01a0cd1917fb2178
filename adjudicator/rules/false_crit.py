"""A crit needs a first attack die within the crit range, and some things cannot crit at all."""

from adjudicator.replay.damage import crit_range, is_crit
from adjudicator.replay.effects import listed_rounds
from adjudicator.replay.impact import Impact, of_damage
from adjudicator.replay.moves import Move, Throw
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Premise, Rule
from adjudicator.rules.kit.premises import entry_says_all, sheet_is_current, sheet_lists_all
from adjudicator.scoresheet import STRIKES, Damage, Figure, Lasts


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.kind in STRIKES and move.throw:
            yield from _claimed(trace, move, move.throw)
            yield from _later_ticks(trace, move)


def _raised(trace: Trace, move: Move) -> list[tuple[Figure, int]]:
    """Each figure that a crit has grown, and what it was before. Saying "crit" does nothing by itself."""
    found, landing = trace.breakdowns.get(move), trace.turn_of[move]
    raised: list[tuple[Figure, int]] = [
        (one.fact, one.base)
        for one in (found.blows if found else ())
        if one.critical and isinstance(one.fact, Damage)
    ]
    raised += [
        (one, round(one.value / trace.options.crit_multiplier))
        for one in move.ticks
        if one.multiplied and one.index <= landing.end
    ]
    if move.claim("crit", move.player):
        raised += [
            (one, listed)
            for effect, listed in listed_rounds(move).items()
            for one in move.rounds_said(effect)
            if one.value > listed
        ]
    return raised


def _immune(trace: Trace, move: Move, figure: Figure) -> str | None:
    jutsu = move.jutsu
    if trace.options.crit_extends_effects:
        return None
    if jutsu and jutsu.damage is None and jutsu.dot and ("poison" in jutsu.traits or jutsu.dot.pool == "cp"):
        return "poison" if "poison" in jutsu.traits else "CP damage"
    return "a duration" if isinstance(figure, Lasts) else None


def _claimed(trace: Trace, move: Move, throw: Throw) -> Found:
    lowest, claim = crit_range(move, trace.options), move.claim("crit", move.player)
    beside = [one for one in trace.turn_of[move].made_with(move) if one.actor == move.actor]
    earned = any(is_crit(one, trace.options) for one in (move, *beside))
    rerolled = any(one.natural >= lowest for one in move.throws[1:])
    for figure, before in _raised(trace, move):
        immune = _immune(trace, move, figure)
        if earned and not immune:
            continue
        if immune:
            message = f"{move.actor} claimed a crit with {move.name}, but {immune} cannot crit."
        elif rerolled:
            message = (
                f"{move.actor} claimed a crit on a reroll. Only the first die, "
                f"a natural {throw.natural}, can crit."
            )
        else:
            message = (
                f"{move.actor} claimed a crit on a natural {throw.natural}. "
                f"They crit on {lowest}{'' if lowest == 20 else ' and up'}."
            )
        listed = (
            immune
            or throw.natural <= _WIDEST
            or (move.sheet is not None and move.sheet.crit_range is not None)
        )
        last = move.damages[-1] if move.damages and isinstance(figure, Damage) else figure
        yield Fault(
            actor=move.player,
            at=claim if claim and claim.hard else figure,
            facts=[figure, *(one.rolled for one in move.throws)],
            premises=[
                entry_says_all(move, about=["roll", "damage"]) if immune or move.jutsu else None,
                sheet_is_current(trace, move.actor, ["roll"])
                if listed
                else sheet_lists_all(trace, move.actor, "an ability may widen the crit range"),
                Premise("it may be multiplied for something other than a crit", claim is not None),
            ],
            move=move,
            corrected=last if last is not figure and last.value <= before else None,
            impact=of_damage(trace, move, figure.value, before)
            if isinstance(figure, Damage)
            else Impact(f"It lasts {before} rounds, not {figure.value}.", uncounted=True),
            message=message,
        )
        return


def _later_ticks(trace: Trace, move: Move) -> Found:
    for tick in move.ticks if not trace.options.crit_extends_effects else ():
        if tick.multiplied and tick.index > trace.turn_of[move].end:
            legal = round(tick.value / trace.options.crit_multiplier)
            yield Fault(
                actor=move.player,
                at=tick,
                facts=move.facts[:1],
                impact=Impact(
                    f"The tick is {legal}, not {tick.value}.",
                    dict.fromkeys(trace.victims[move], tick.value - legal),
                ),
                message=f"{move.actor} applied a crit to a later tick of {move.name}. "
                "Only its landing can crit.",
            )


# No ability makes a die this low a crit.
_WIDEST = 15
RULE = Rule("false-crit", check, topics=("crit",), yields_to=("unearned-reroll",))
