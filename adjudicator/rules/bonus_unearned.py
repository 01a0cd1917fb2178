"""No more is added to a roll or to damage than the sheet, the jutsu and the running effects give."""

from collections.abc import Iterator

from adjudicator.replay.damage import damage_sources
from adjudicator.replay.impact import of_damage, of_roll
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.report import Arithmetic, Part
from adjudicator.rosters.amounts import dice_of
from adjudicator.rules.kit.faults import (
    Absence,
    Fault,
    Found,
    Premise,
    Rule,
    breach,
    laid_out,
    spelt_out,
    unseen_before,
)
from adjudicator.rules.kit.premises import entry_says_all, lacks_sheet, sheet_is_current, unlisted
from adjudicator.scoresheet import GUARDS, STRIKES, Rolled, Share


def check(trace: Trace) -> Found:
    raised: set[tuple[str, str]] = set()
    for move in trace.moves:
        if move.kind not in (*STRIKES, *GUARDS, "escape") or not (move.throws or move.dice):
            continue
        yield from unlisted([move], "bonus")
        if move.sheet is None or not move.sheet.mods:
            yield lacks_sheet(move.actor, "abilities")
        elif not trace.allowances[move].unlisted:
            for fault, source in (*_roll(trace, move), *_penalty(trace, move), *_damage(trace, move)):
                # Where the sheet may lack the source, one question for each is enough.
                if all(one.known for one in fault.premises if one) or (move.actor, source) not in raised:
                    raised.add((move.actor, source))
                    yield fault


def _overdrawn(shares: tuple[Share, ...], gives: dict[str, int], excess: int) -> Share | None:
    """The part that is credited to something on the sheet, "
    "and is more than that gives by the whole excess."""
    return next(
        (one for one in shares if one.source in gives and one.value - gives[one.source] >= excess), None
    )


def _premises(trace: Trace, move: Move, named: Share | None, spare: list[str]) -> list[Premise | None]:
    complete = move.sheet is not None and move.sheet.complete
    lacking = f"{move.actor}'s sheet may lack an ability or an item; marking it complete would settle it"
    return [
        sheet_is_current(trace, move.actor, ["roll", "damage"]),
        entry_says_all(move, about=["roll", "damage"]),
        Premise(
            f"the roster does not say what kind of jutsu {move.name} is",
            not move.jutsu or bool(move.jutsu.branch),
        ),
        Premise(lacking, complete or named is not None, lacking=True),
        Premise(f"it may be from {spare[0]}, though the log does not show that cast")
        if spare and not named
        else None,
    ]


def _unseen(trace: Trace, move: Move, shares: tuple[Share, ...], excess: int, on_damage: bool) -> list[str]:
    """Buffs that would account for it."""
    cast = {one.name for one in trace.allowances[move].sources}
    credited = [one.source for one in shares if one.source in trace.sheets.jutsu and one.source not in cast]
    fitting = [
        jutsu.name
        for jutsu in trace.sheets.buffs
        if jutsu.bonus and jutsu.name not in cast and (jutsu.free_action or not trace.scoresheet.opened)
        if excess
        == (
            dice_of(jutsu.bonus.damage).flat
            if on_damage
            else jutsu.bonus.attack
            if move.kind in STRIKES
            else jutsu.bonus.defense
        )
    ]
    return [name for name in credited if name] + fitting


def _roll(trace: Trace, move: Move) -> Iterator[tuple[Fault, str]]:
    allowance = trace.allowances[move]
    gives = {one.name: 0 for one in allowance.barred}
    for one in allowance.sources:
        gives[one.name] = gives.get(one.name, 0) + one.roll
    parts = [Part(one.name, one.roll) for one in allowance.sources if one.roll]
    held = max(allowance.most, sum(part.value for part in parts))
    for bonus, fixed in breach(trace.bonuses[move], lambda one: one.amount > held):
        excess = bonus.amount - held
        named = _overdrawn(bonus.shares, gives, excess)
        legal = bonus.total - bonus.amount + allowance.most
        yield (
            Fault(
                actor=move.player,
                at=bonus.fact,
                facts=[move.throws[0].rolled, *move.facts],
                premises=_premises(
                    trace, move, named, _unseen(trace, move, bonus.shares, excess, on_damage=False)
                ),
                absences=[unseen_before(trace, move, rounds=4)] * (named is None),
                move=move,
                legal=legal,
                corrected=fixed.fact if fixed else None,
                arithmetic=laid_out(
                    bonus.shares, bonus.amount, "bonuses", held, f"what the sheet allows{spelt_out(parts, 1)}"
                ),
                impact=of_roll(trace, move, legal),
                message=f"{move.actor} added +{bonus.amount} to this "
                f"{'attack' if move.kind in STRIKES else 'defense'}. "
                f"The sheet allows {held:+}{spelt_out(parts, 1)}.",
            ),
            next((one.label for one in bonus.shares if not one.credit), ""),
        )


def _penalty(trace: Trace, move: Move) -> Iterator[tuple[Fault, str]]:
    allowance = trace.allowances[move]
    owed = allowance.most + allowance.penalty
    for bonus, fixed in breach(
        trace.bonuses[move], lambda one: owed < one.amount + one.penalty <= allowance.most
    ):
        cause = allowance.hindrances[-1]
        legal = bonus.total - bonus.amount - bonus.penalty + owed
        listed = bonus.is_itemised or (isinstance(bonus.fact, Rolled) and not bonus.amount)
        yield (
            Fault(
                actor=move.player,
                at=bonus.fact,
                facts=[move.throws[0].rolled, *cause.move.facts],
                premises=[
                    entry_says_all(cause.move, about=["roll", "effect"]),
                    Premise(
                        f"{cause.move.name} may not have landed on them",
                        trace.victims[cause.move].get(move.actor, False),
                    ),
                    Premise(
                        f"the roster does not say how long {cause.move.name} lasts", cause.rounds is not None
                    ),
                    sheet_is_current(trace, move.actor, ["roll", "damage"])
                    if listed
                    else _premises(trace, move, None, [])[2],
                ],
                absences=[Absence(cause.move.index, bonus.fact.index, [])],
                move=move,
                legal=legal,
                corrected=fixed.fact if fixed else None,
                arithmetic=Arithmetic(
                    [Part("stated total", bonus.total)],
                    bonus.total,
                    legal,
                    f"with the {allowance.penalty:+} of {cause.move.name}",
                ),
                impact=of_roll(trace, move, legal),
                message=f"{move.actor} left the {allowance.penalty:+} of {cause.move.name} off this roll.",
            ),
            cause.move.name,
        )


def _damage(trace: Trace, move: Move) -> Iterator[tuple[Fault, str]]:
    found = trace.breakdowns.get(move)
    if (
        found is None
        or found.surplus
        or not (move.jutsu.damage or move.jutsu.dot if move.jutsu else move.dice)
    ):
        return
    allowance = trace.allowances[move]
    sources = damage_sources(move, allowance, frozenset(trace.ruleset.rules))
    gives = {one.name: 0 for one in allowance.barred} | {
        one.name: one.damage.most for one in allowance.sources
    }
    parts = [Part(one.name, one.damage.most) for one in sources if one.kind != "jutsu"]
    tick = dice_of(move.jutsu.dot.damage).most if move.jutsu and move.jutsu.dot else 0
    for blow, fixed in breach(found.blows, lambda one: one.bonus > found.allowed + tick):
        excess = blow.bonus - found.allowed
        named = _overdrawn(blow.shares, gives, excess)
        yield (
            Fault(
                actor=move.player,
                at=blow.fact,
                facts=[*move.dice, *move.facts],
                premises=[
                    *_premises(trace, move, named, _unseen(trace, move, blow.shares, excess, on_damage=True)),
                    Premise(
                        "the rulebook does not fix a basic attack's own damage", bool(move.jutsu or named)
                    ),
                ],
                absences=[unseen_before(trace, move, rounds=4)] * (named is None),
                move=move,
                legal=blow.base - excess,
                corrected=fixed.fact if fixed else None,
                arithmetic=laid_out(
                    blow.shares,
                    blow.bonus,
                    "bonus damage",
                    found.allowed,
                    f"what the sheet allows{spelt_out(parts, 1)}",
                ),
                impact=of_damage(trace, move, blow.base, blow.base - excess),
                message=f"{move.actor} added +{blow.bonus} damage to {move.name}. "
                f"The sheet allows {found.allowed:+}{spelt_out(parts, 1)}.",
            ),
            next((one.label for one in blow.shares if not one.credit), "damage"),
        )


RULE = Rule(
    "bonus-unearned",
    check,
    topics=("cap",),
    yields_to=(
        "ability-bonus-cap", "total-bonus-cap", "damage-bonus-cap", "basic-attack-bonus",
        "defense-damage-bonus", "effect-timing", "roll-math", "wrong-stat", "false-crit", "crit-math",
        "jutsu-not-declared",
    ),
)  # fmt: skip
