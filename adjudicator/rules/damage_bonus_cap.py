"""Bonus damage on one jutsu or attack is capped, by level and cost or by a flat number."""

from adjudicator.replay.damage import Blow
from adjudicator.replay.impact import of_damage
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit.faults import Fault, Found, Gap, Premise, Rule, breach, laid_out, spelt_out
from adjudicator.rules.kit.premises import (
    damage_is_listed,
    entry_says_all,
    lacks_jutsu,
    lacks_sheet,
    sheet_is_current,
    sheet_lists_all,
    unlisted,
)
from adjudicator.scoresheet import STRIKES


def check(trace: Trace) -> Found:
    for move, found in trace.breakdowns.items():
        if move.kind not in STRIKES or not (move.dice or move.damages):
            continue
        if trace.level(move.actor)[0] is None and trace.options.passive_damage_cap is None:
            yield lacks_sheet(move.actor, "level")
        cap = _cap(trace, move)
        if isinstance(cap, Gap):
            yield cap
            continue
        yield from unlisted([move], "damage")
        limit, label = cap
        for blow, fixed in breach(found.blows, lambda one: _bonus(trace, move, one) > limit):
            bonus = _bonus(trace, move, blow)
            arithmetic = laid_out(blow.shares, bonus, "bonus damage", limit, label)
            yield Fault(
                actor=move.player,
                at=blow.fact,
                facts=[*move.dice, *move.facts, trace.level(move.actor)[1]],
                premises=_premises(trace, move, blow, bonus - limit),
                move=move,
                legal=blow.base - bonus + limit,
                corrected=fixed.fact if fixed else None,
                arithmetic=arithmetic,
                impact=of_damage(trace, move, blow.base, blow.base - bonus + limit),
                message=f"{move.actor} added +{bonus} bonus damage to "
                f"{move.name}{spelt_out(arithmetic.parts)}. The cap is +{limit} ({label}).",
            )


def _cap(trace: Trace, move: Move) -> tuple[int, str] | Gap:
    options, level = trace.options, trace.level(move.actor)[0]
    if options.passive_damage_cap is not None:
        return options.passive_damage_cap, "passive bonus damage"
    cost = move.listed_cost if move.named else 0
    if move.paid and (cost is None or options.damage_cap_cost == "paid"):
        cost = move.paid[-1].value
    if cost is None:
        return lacks_jutsu(move, "cp")
    bands, each = options.damage_cap_by_level, options.damage_cap_per_cp
    if level is None:
        term = max(bands.values())
        return term + each * cost, f"at most {term} for any level + {each} × {cost} CP"
    term = bands[max((lowest for lowest in bands if lowest <= level), default=min(bands))]
    return term + each * cost, f"{term} for level {level} + {each} × {cost} CP"


def _credited(trace: Trace, move: Move, blow: Blow) -> int:
    """What the player's own sum puts down to passive abilities."""
    passives = {one.name for one in trace.allowances[move].passives()}
    credited = sum(one.value for one in blow.shares if one.credit == "passives" or one.source in passives)
    return min(credited, blow.base - sum(rolled.natural for rolled in move.dice))


def _bonus(trace: Trace, move: Move, blow: Blow) -> int:
    others = [one for one in trace.allowances[move].others() if one.kind != "jutsu"]
    outside = sum(one.damage.most for one in others) * (trace.options.passive_damage_cap is not None)
    own = sum(one.value for one in blow.shares if one.credit == "own") * (move.sheet is None)
    return max(blow.bonus - outside - own, _credited(trace, move, blow))


def _premises(trace: Trace, move: Move, blow: Blow, excess: int) -> list[Premise | None]:
    options, found = trace.options, trace.breakdowns[move]
    flat = options.passive_damage_cap is not None
    slack = options.damage_cap_per_cp * options.max_cp_discount
    priced = flat or move.listed_cost is not None or not move.named or excess > slack
    premises: list[Premise | None] = [
        Premise(f"the listed cost of {move.name} may be higher than what was paid", priced),
        Premise(
            "it may have been a jutsu, with a higher cap", flat or bool(move.named) or move.declared.basic
        ),
        None if flat else sheet_is_current(trace, move.actor),
    ]
    if _credited(trace, move, blow) == _bonus(trace, move, blow):
        return premises
    held = sum(one.damage.most for one in trace.allowances[move].sources)
    return [
        *premises,
        None if move.jutsu and move.jutsu.dot else damage_is_listed(move),
        entry_says_all(move, "deal part of it itself", about=["damage"]),
        sheet_lists_all(trace, move.actor, "part of it may be rank or weapon damage"),
        Premise(
            "the sheet's bonuses do not come to that, so part of it may be something else",
            blow.bonus <= held and not found.surplus,
        ),
    ]


RULE = Rule(
    "damage-bonus-cap",
    check,
    topics=("cap",),
    yields_to=("basic-attack-bonus", "crit-math", "false-crit", "roll-math", "jutsu-not-declared"),
)
