"""Bonus damage on one jutsu or attack is capped, by level and cost or by a flat number."""

from adjudicator.amounts import dice_of
from adjudicator.faults import (
    Fault,
    Found,
    Gap,
    Rule,
    first_breach,
    lacks_jutsu,
    lacks_sheet,
    laid_out,
    spelt_out,
)
from adjudicator.impact import impact_of_damage
from adjudicator.replay.bonuses import PASSIVE_WORDS, source_of
from adjudicator.replay.harm import Harm, breakdown_of, damage_sources
from adjudicator.replay.moves import STRIKES, Move
from adjudicator.replay.trace import Trace
from parser.language.folding import words_of


def check(trace: Trace) -> Found:
    for move in trace.moves:
        if move.damage is None or move.kind not in STRIKES:
            continue
        harms = breakdown_of(trace, move).harms
        if move.use is None and not move.basic and not _is_all_passive(trace, move, harms):
            continue
        cap = _cap(trace, move)
        if isinstance(cap, Gap):
            yield cap
            continue
        if move.use and not move.jutsu:
            yield lacks_jutsu(move.use, "damage")
        limit, label = cap
        if breach := first_breach(harms, [_bonus(trace, move, harm) > limit for harm in harms]):
            harm, fixed = breach
            bonus = _bonus(trace, move, harm)
            arithmetic = laid_out(harm.terms, bonus, "bonus damage", limit, label)
            flat = trace.options.passive_damage_cap is not None
            yield Fault(
                actor=move.actor,
                event=harm.event,
                evidence=[move.event, *move.damage.rolls],
                moves=[move],
                jutsu=[move.use] if move.jutsu else [],
                sheet=not flat,
                marks=[(harm.event, harm.span)],
                arithmetic=arithmetic,
                corrected=fixed.event if fixed else None,
                doubt=harm.doubt or _doubt(trace, move, harm),
                impact=impact_of_damage(trace, move, harm.total, harm.total - bonus + limit),
                message=(
                    f"{move.actor} added +{bonus} bonus damage to {move.name}{spelt_out(arithmetic)}. "
                    f"The cap is +{limit} ({label})."
                ),
            )


def _is_all_passive(trace: Trace, move: Move, harms: list[Harm]) -> bool:
    """Whatever an unnamed attack was, a flat cap holds for what the player credits to their passives."""
    terms = [term for harm in harms for term in harm.terms]
    named = all(source_of(term.label, trace.boosts[move].passives) for term in terms)
    return trace.options.passive_damage_cap is not None and bool(terms) and named


def _cap(trace: Trace, move: Move) -> tuple[int, str] | Gap:
    options, level = trace.options, trace.level(move.actor)
    if options.passive_damage_cap is not None:
        return options.passive_damage_cap, "passive bonus damage"
    if level is None:
        return lacks_sheet(move.actor, "level")
    payment = trace.payments.get(move)
    paid = payment.stated[-1][1] if payment and payment.stated else None
    listed = move.listed_cost
    cost = (
        0
        if move.use is None
        else paid
        if paid is not None and (options.damage_cap_cost == "paid" or listed is None)
        else listed
    )
    if cost is None:
        assert move.use
        return lacks_jutsu(move.use, "cp")
    bands = options.damage_cap_by_level
    term = bands[max((lowest for lowest in bands if lowest <= level), default=min(bands))]
    return (
        term + options.damage_cap_per_cp * cost,
        f"{term} for level {level} + {options.damage_cap_per_cp} × {cost} CP",
    )


def _highest_cap(trace: Trace, move: Move) -> int:
    """The cap if the jutsu's listed cost is as far above the cost paid as it can be."""
    options, cap = trace.options, _cap(trace, move)
    discounted = options.passive_damage_cap is None and options.damage_cap_cost == "listed"
    return (
        0 if isinstance(cap, Gap) else cap[0]
    ) + discounted * options.damage_cap_per_cp * options.max_cp_discount


def _bonus(trace: Trace, move: Move, harm: Harm) -> int:
    bonus = sum(term.value for term in harm.terms) if harm.bonus is None else harm.bonus
    if trace.options.passive_damage_cap is None:
        return bonus
    return bonus - sum(dice_of(source.damage).most for source in trace.boosts[move].others)


def _doubt(trace: Trace, move: Move, harm: Harm) -> str | None:
    own_words = all(
        not PASSIVE_WORDS.isdisjoint(words_of(term.label)) or "burst" in term.label for term in harm.terms
    )
    if harm.bonus is None and own_words and _bonus(trace, move, harm) > _highest_cap(trace, move):
        return None
    if harm.bonus is None:
        return f"part of it may be {move.name}'s own damage; its entry in the roster would settle it"
    if move.use and move.listed_cost is None and trace.options.passive_damage_cap is None:
        return f"the listed cost of {move.name} may be higher than what was paid"
    if trace.full_sheet(move.actor) is None:
        return f"part of it may be rank or weapon damage; {move.actor}'s sheet would settle it"
    known = sum(dice_of(source.damage).most for source in damage_sources(trace.boosts[move]))
    if move.basic and harm.bonus > known:
        return "part of it may be the basic attack's own damage, which the rulebook does not fix"
    return None


RULE = Rule(
    "damage-bonus-cap", check, topics=("cap",), yields_to=("basic-attack-bonus", "crit-math", "false-crit")
)
