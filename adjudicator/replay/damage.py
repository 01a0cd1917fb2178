"""Splits each figure for damage into the move's own damage, its bonus and its crit."""

import math
from collections.abc import Container
from operator import itemgetter

from msgspec import Struct

from adjudicator.replay.allowances import Allowance, Source
from adjudicator.replay.moves import Move
from adjudicator.rosters.amounts import Dice, dice_of
from adjudicator.rulesets.model import Options
from adjudicator.scoresheet import GUARDS, Damage, Rolled, Share


class Blow(Struct, frozen=True, gc=False):
    """One figure that a player gave for a move's damage."""

    fact: Rolled | Damage
    total: int
    # Before any crit.
    base: int
    critical: bool
    # Beyond the move's own damage. If that is unknown, beyond the dice.
    bonus: int
    shares: tuple[Share, ...]


class Breakdown(Struct, frozen=True, gc=False):
    # The most that the jutsu, the rank and the weapon come to with the dice as they fell.
    own: int
    # The most that bonuses may add to that, before any cap, and what they surely do.
    allowed: int
    likely: int
    # The sides of dice that nothing accounts for.
    surplus: tuple[int, ...]
    blows: list[Blow]


def crit_range(move: Move, options: Options) -> int:
    return (move.sheet.crit_range if move.sheet else None) or options.crit_range


def is_crit(move: Move, options: Options) -> bool:
    throw = move.throw
    return throw is not None and move.kind not in GUARDS and throw.natural >= crit_range(move, options)


def damage_sources(move: Move, allowance: Allowance, forbidding: Container[str]) -> list[Source]:
    """`forbidding` holds the rules in force, two of which keep bonuses off some moves."""
    sources = [one for one in allowance.sources if one.damage.most]
    guarding = move.kind in GUARDS and not move.has_trait("defense-damage-bonus")
    if guarding and "defense-damage-bonus" in forbidding:
        return [one for one in sources if one.kind == "jutsu" or "defense-damage-bonus" in one.traits]
    if move.named is None and "basic-attack-bonus" in forbidding:
        return [one for one in sources if one.kind == "buff" or "basic-attack-bonus" in one.traits]
    return sources


def breakdown_of(move: Move, sources: list[Source], options: Options) -> Breakdown:
    faces = [(die.sides, die.value) for rolled in move.dice for die in rolled.dice if die.kept]
    own = _own_damage(move, sources, faces)
    allowed = likely = 0
    for source in sources:
        if source.kind != "jutsu":
            amount = _take(faces, source.damage, unrolled=True)
            allowed += amount
            likely += 0 if source.optional else amount
    found = Breakdown(own, allowed, likely, tuple(map(itemgetter(0), faces)), [])
    typed = tuple([share for rolled in move.dice for share in rolled.shares])
    if typed or len(move.dice) > 1 or (move.dice and len(move.dice[0].dice) > 1):
        total = sum(rolled.value for rolled in move.dice)
        found.blows.append(Blow(move.dice[-1], total, total, False, total - own, typed))
    for fact in move.damages:
        found.blows.append(_blow(move, found, fact, typed, options))
    return found


def _own_damage(move: Move, sources: list[Source], faces: list[tuple[int, int]]) -> int:
    """Takes the dice that it accounts for out of `faces`."""
    jutsu, sheet = move.jutsu, move.sheet
    if jutsu is None or (jutsu.damage or jutsu.heal or jutsu.dot) is None:
        first = len(move.dice[0].dice) if move.dice else 0
        own = sum(value for _, value in faces[:first])
        del faces[:first]
    else:
        own = _take(faces, dice_of(jutsu.damage or jutsu.heal), unrolled=True)
        own += _take(faces, dice_of(jutsu.dot.damage), not jutsu.damage) if jutsu.dot else 0
    for one in sources:
        own += _take(faces, one.damage, unrolled=False) if one.kind == "jutsu" else 0
    for amount in filter(None, (sheet.rank_damage, sheet.weapon_damage) if sheet else ()):
        own += _take(faces, dice_of(amount), unrolled=False)
    return own


def _take(faces: list[tuple[int, int]], dice: Dice, unrolled: bool) -> int:
    """The most that these dice can have come to. With `unrolled`, one that is not logged shows its top."""
    total = dice.flat
    for sides in dice.sides:
        if fitting := [one for one in faces if one[0] in (sides, 0)]:
            faces.remove(face := max(fitting))
            total += face[1]
        elif unrolled:
            total += sides
    return total


def _has_grown(move: Move, found: Breakdown, fact: Damage, options: Options) -> bool:
    """Whether it is a crit, and more than it would be without one."""
    claimed = move.claim("crit", move.player)
    # Talk of a crit afterwards does not make an earlier figure one.
    claimed = claimed if claimed and claimed.index <= fact.index else None
    bonus = found.likely if claimed and claimed.index == fact.index else found.allowed
    return (claimed is not None or is_crit(move, options)) and fact.value > found.own + bonus


def _blow(move: Move, found: Breakdown, fact: Damage, typed: tuple[Share, ...], options: Options) -> Blow:
    total, most = fact.value, found.own + found.allowed
    critical = fact.multiplied or (fact.parts is None and _has_grown(move, found, fact, options))
    base = fact.before_crit or min(total, fact.parts or total)
    if critical and fact.before_crit is None:
        summed = sum(one.value for one in move.dice) + sum(share.value for share in fact.shares)
        itemised = fact.shares and move.dice and summed < total
        base = summed if itemised else min(math.floor(total / options.crit_multiplier), most)
    return Blow(fact, total, base, critical, base - found.own, typed + fact.shares)
