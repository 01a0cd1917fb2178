"""What the sheet, the jutsu and the running effects give to one move."""

from collections.abc import Set
from typing import Literal, cast

from msgspec import Struct

from adjudicator.replay.effects import Effects, Hindrance, Running
from adjudicator.replay.moves import Move
from adjudicator.rosters.amounts import Dice, dice_of
from adjudicator.rosters.bearing import may_bear_on
from adjudicator.rosters.model import Ability, Bonus, Extra, Penalty, Stat
from adjudicator.rulesets.model import Options
from adjudicator.scoresheet import GUARDS, STRIKES

Origin = Literal["passive", "active", "jutsu", "buff"]
# What a move with no jutsu may count as, for an ability that is tied to a branch or a weapon.
_BODILY = frozenset(("taijutsu", "bukijutsu", "shurikenjutsu", "kenjutsu", "bojutsu", "kyujutsu"))
_TYPED = ("ninjutsu", "bukijutsu")
_DEFENDING = (*GUARDS, "escape", "stun-check")
_ANY_STAT = ("str", "dex", "con", "int", "wis")


class Source(Struct, frozen=True, gc=False):
    name: str
    kind: Origin
    roll: int
    damage: Dice
    # It may be claimed, but need not be: it has a condition, or is an Active that was not seen switched on.
    optional: bool = False
    traits: tuple[str, ...] = ()
    # What an ability adds to the cost, and the kinds of move that it is tied to.
    cp: int = 0
    tied: tuple[str, ...] = ()


class Allowance(Struct):
    hindrances: list[Hindrance]
    # The stats that it may be rolled with, and the best of them on the sheet, where those are known.
    stats: tuple[str, ...] | None = None
    fair: int | None = None
    sources: list[Source] = []
    # Abilities that do not cover this move, and buffs that have run out.
    barred: list[Source] = []
    lapsed: list[tuple[Running, Source]] = []
    # Moves in play whose effect the roster does not give.
    unlisted: list[Move] = []
    # What it all comes to on the roll, under the caps: at most, and if only sure things are claimed.
    most: int = 0
    likely: int = 0
    # The most without an Active that was never seen switched on.
    shown: int = 0
    penalty: int = 0

    def passives(self) -> list[Source]:
        return [one for one in self.sources if one.kind == "passive"]

    def others(self) -> list[Source]:
        return [one for one in self.sources if one.kind != "passive"]


def allowance_of(move: Move, effects: Effects) -> Allowance:
    found, buffs = Allowance(effects.penalties_on(move.actor)), effects.running.get(move.actor, ())
    lit = {one.move.name for one in buffs if not effects.has_lapsed(one, move.index)}
    found.stats = _usual_stats(move, effects.options) or None
    if move.sheet:
        _add_abilities(found, move, lit)
        mods = list(map(move.sheet.mods.get, cast("tuple[Stat, ...]", found.stats or _ANY_STAT)))
        found.fair = None if None in mods else max(cast("list[int]", mods))
    if jutsu := move.jutsu:
        if jutsu.bonus and move.name not in lit:
            found.sources.append(_source(move, move.name, "jutsu", jutsu.bonus, False))
        for extra in jutsu.extra:
            found.sources.append(_source(move, move.name, "jutsu", extra, True))
    for buff in buffs:
        _add_buff(found, move, buff, effects)
    if move.is_unlisted:
        found.unlisted.append(move)
    _add_up(found, move, effects.options)
    return found


def _add_abilities(found: Allowance, move: Move, lit: set[str]) -> None:
    kinds, tested = _kinds(move), move.jutsu is not None and move.kind not in GUARDS
    for one in move.abilities:
        fits = not one.applies_to or not kinds.isdisjoint(one.applies_to)
        optional = one.when is not None or (one.active and one.name not in lit) or (tested and not fits)
        origin: Origin = "active" if one.active else "passive"
        roll, damage = _on_roll(move, one), dice_of(one.damage)
        source = Source(one.name, origin, roll, damage, optional, one.traits, one.cp, one.applies_to)
        if fits or _may_cover(one, move):
            found.sources.append(source)
            if one.stat and found.stats and one.stat not in found.stats:
                found.stats += (one.stat,)
        else:
            found.barred.append(source)


def _add_up(found: Allowance, move: Move, options: Options) -> None:
    passive = sure_passive = 0
    for one in found.sources:
        sure = 0 if one.optional else one.roll
        if one.kind == "passive":
            passive, sure_passive = passive + one.roll, sure_passive + sure
        else:
            found.most += one.roll
            found.likely += sure
            found.shown += sure if one.kind == "active" else one.roll
    capped = min(passive, options.ability_cap)
    found.most += capped
    found.shown += capped
    found.likely += min(sure_passive, options.ability_cap)
    for hindrance in found.hindrances:
        found.penalty += _on_roll(move, hindrance.penalty)


def _add_buff(found: Allowance, move: Move, buff: Running, effects: Effects) -> None:
    jutsu = buff.move.jutsu
    if buff.move.is_unlisted or (jutsu and may_bear_on(jutsu, ("cost", "roll", "damage"))):
        found.unlisted.append(buff.move)
    if jutsu is None:
        return
    brief = buff.rounds is None and jutsu.active is None and effects.turns.taken[move.player] > buff.taken
    unsure = brief or not effects.is_running(buff, move.index)
    gifts: tuple[Bonus | Extra | None, ...] = (jutsu.bonus, *jutsu.extra)
    for given in filter(None, gifts):
        source = _source(move, buff.move.name, "buff", given, unsure or given is not jutsu.bonus)
        if effects.has_lapsed(buff, move.index):
            found.lapsed.append((buff, source))
        else:
            found.sources.append(source)


def _source(move: Move, name: str, kind: Origin, given: Bonus | Extra, optional: bool) -> Source:
    return Source(name, kind, _on_roll(move, given), dice_of(given.damage), optional)


def _on_roll(move: Move, given: Ability | Bonus | Extra | Penalty) -> int:
    return given.attack if move.kind in STRIKES else given.defense if move.kind in _DEFENDING else 0


def _may_cover(ability: Ability, move: Move) -> bool:
    """For one that is tied to other kinds of move. Where the log or the roster leaves it open, it does."""
    if move.is_unlisted or (move.named is None and not move.declared.hard):
        return True
    if move.kind not in GUARDS:
        return _is_untyped(move)
    attack = move.root
    unknown = _is_untyped(move) or _is_untyped(attack) or not (attack.jutsu or attack.declared.basic)
    return unknown or not _kinds(attack).isdisjoint(ability.applies_to)


def _is_untyped(move: Move) -> bool:
    """Whether its entry leaves blank the branch, the element or the weapon."""
    jutsu = move.jutsu
    return jutsu is not None and (not jutsu.branch or (jutsu.branch in _TYPED and not jutsu.types))


def _kinds(move: Move) -> Set[str | None]:
    return {*move.jutsu.types, move.jutsu.branch} if move.jutsu else _BODILY


def _may_be_genjutsu(attack: Move) -> bool:
    if attack.jutsu:
        return attack.jutsu.branch in ("genjutsu", None)
    bodily = attack.throw is not None and attack.throw.rolled.stat in ("str", "dex")
    return attack.is_unlisted or not (attack.declared.basic or bodily)


def _usual_stats(move: Move, options: Options) -> tuple[str, ...]:
    if move.jutsu and move.jutsu.stat:
        return (move.jutsu.stat,)
    if move.jutsu and move.jutsu.branch:
        return options.branch_stats.get(move.jutsu.branch, ())
    if move.named:
        return ()
    if move.kind == "escape":
        return ("dex",)
    if move.kind in GUARDS:
        return _stats_against(move.root, options)
    return ("str", "dex") if move.kind in STRIKES and move.declared.basic else ()


def _stats_against(attack: Move, options: Options) -> tuple[str, ...]:
    jutsu = attack.jutsu
    if _may_be_genjutsu(attack) and (options.any_stat_against_genjutsu or jutsu is None):
        return ()
    if jutsu is None:
        return options.defense_stats
    resists = jutsu.stun.resist if jutsu.stun else None
    versus = [one for one in jutsu.versus if len(one) == 3]
    return tuple(dict.fromkeys((*options.defense_stats, *(resists or ()), *versus)))
