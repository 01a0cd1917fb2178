"""A crit multiplies by no more than the ruleset says."""

import math

from adjudicator.amounts import dice_of
from adjudicator.faults import Fault, Found, Rule, first_breach, lacks_jutsu
from adjudicator.impact import impact_of_damage
from adjudicator.replay.effects import effect_rounds, lengthened, stated
from adjudicator.replay.harm import breakdown_of, crit_claim, damage_sources
from adjudicator.replay.moves import STRIKES, Move, Tally
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part


def check(trace: Trace) -> Found:
    options = trace.options
    for move in trace.moves:
        if move.kind not in STRIKES or not move.throws or crit_claim(move) is None:
            continue
        yield from _damage(trace, move)
        for topic, name, listed in effect_rounds(move):
            claim = stated(move, "rounds", topic)
            legal = lengthened(listed, options) if options.crit_extends_effects else listed
            carried = any(dot.move is move and dot.over for dot in trace.effects.all_dots)
            if claim and claim.sum.value > legal and not carried and options.crit_extends_effects:
                yield Fault(
                    actor=move.actor,
                    event=claim.event,
                    evidence=[move.event, move.throws[0].event],
                    moves=[move],
                    jutsu=[move.use],
                    marks=[(claim.event, claim.sum.span)],
                    impact=f"The {name} lasts {legal} rounds, not {claim.sum.value}.",
                    arithmetic=Arithmetic(
                        [Part("rounds claimed", claim.sum.value)],
                        claim.sum.value,
                        legal,
                        f"{listed} × {options.crit_multiplier:g}, rounded up",
                    ),
                    message=(
                        f"{move.actor}'s crit made a {listed}-round {name} last {claim.sum.value} rounds. "
                        f"It gives {legal}."
                    ),
                )


def _damage(trace: Trace, move: Move) -> Found:
    if move.damage is None:
        return
    factor, own = trace.options.crit_multiplier, breakdown_of(trace, move).own
    boosts = trace.boosts[move]
    most = None
    if own is not None and boosts.has_sheet and not boosts.unlisted:
        most = own + sum(dice_of(source.damage).most for source in damage_sources(boosts))

    def before(tally: Tally) -> int | None:
        doubled = tally.sum.factor is not None and tally.sum.factor > factor
        return tally.before_crit or (
            round(tally.total / tally.sum.factor) if doubled and tally.sum.factor else most
        )

    def too_high(tally: Tally) -> bool:
        base = before(tally)
        # Some multiply the dice and add their bonus afterwards, which comes to less.
        added_after = (
            bool(tally.sum.terms) and not tally.sum.factor and tally.total <= math.ceil((most or 0) * factor)
        )
        return base is not None and tally.total > math.ceil(base * factor) and not added_after

    if not any(before(tally) for tally in move.damage.tallies) and move.use and not move.jutsu:
        yield lacks_jutsu(move.use, "damage")
    if breach := first_breach(move.damage.tallies, [too_high(tally) for tally in move.damage.tallies]):
        tally, fixed = breach
        base = before(tally) or 0
        legal = math.ceil(base * factor)
        unsaid = (
            most is None
            and bool(tally.sum.terms)
            and not tally.sum.factor
            and tally.total <= (base + tally.sum.added) * factor
        )
        yield Fault(
            actor=move.actor,
            event=tally.event,
            evidence=[move.throws[0].event, *move.damage.rolls],
            moves=[move],
            marks=[(tally.event, tally.sum.span)],
            corrected=fixed.event if fixed else None,
            sheet=tally.before_crit is None,
            doubt="a bonus that was not stated may account for it"
            if unsaid
            else None
            if tally.sure
            else f'"{tally.total}" may not be the damage',
            arithmetic=Arithmetic(
                [Part("damage", base), Part("added by the crit", tally.total - base)],
                tally.total,
                legal,
                f"{base} × {factor:g}",
            ),
            impact=impact_of_damage(trace, move, tally.total, legal),
            message=f"{move.actor}'s crit on {base} damage is {legal}, not {tally.total}.",
        )


RULE = Rule("crit-math", check, topics=("crit",), yields_to=("false-crit",))
