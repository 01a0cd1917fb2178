"""What the sheet, the jutsu and the running effects give to one move."""

from typing import Literal, cast

from msgspec import Struct

from adjudicator.replay.effects import Effects, Hindrance, Running
from adjudicator.replay.moves import Move
from adjudicator.rosters.amounts import Dice, dice_of
from adjudicator.rosters.bearing import may_bear_on
from adjudicator.rosters.model import Ability, Bonus, Extra, Jutsu, Penalty
from adjudicator.rulesets.model import Options
from adjudicator.scoresheet import GUARDS, STRIKES

Origin = Literal["passive", "active", "jutsu", "buff"]
# What a move with no jutsu may count as, for an ability that is tied to a branch or a weapon.
_BODILY = frozenset(("taijutsu", "bukijutsu", "shurikenjutsu", "kenjutsu", "bojutsu", "kyujutsu"))


class Source(Struct, frozen=True):
    name: str
    kind: Origin
    roll: int
    damage: Dice
    # It may be claimed, but need not be: it has a condition, or is an Active that was not seen switched on.
    optional: bool = False
    traits: tuple[str, ...] = ()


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
    running, options = effects.running.get(move.actor, []), effects.options
    lit = {one.move.name for one in running if not effects.has_lapsed(one, move.index)}
    found = Allowance(effects.penalties_on(move.actor))
    covering = [one for one in move.abilities if not one.applies_to or _covers(one, move)]
    for ability in move.abilities:
        kind: Origin = "active" if ability.active else "passive"
        source = _source(move, ability.name, kind, ability, _is_optional(ability, move, lit))
        (found.sources if ability in covering else found.barred).append(source)
    found.stats = _stats(move, covering, options)
    mods = [move.listed_modifier(stat) for stat in found.stats or ("str", "dex", "con", "int", "wis")]
    found.fair = None if None in mods else max(cast("list[int]", mods))
    if move.jutsu:
        if move.jutsu.bonus and move.name not in lit:
            found.sources.append(_source(move, move.name, "jutsu", move.jutsu.bonus, False))
        found.sources += [_source(move, move.name, "jutsu", one, True) for one in move.jutsu.extra]
    for buff in running:
        _add_buff(found, move, buff, effects)
    if move.is_unlisted:
        found.unlisted.append(move)
    _add_up(found, move, options)
    return found


def _is_optional(ability: Ability, move: Move, lit: set[str]) -> bool:
    if ability.when is not None or (ability.active and ability.name not in lit):
        return True
    tied = bool(ability.applies_to and move.jutsu) and move.kind not in GUARDS
    return tied and _kinds(move).isdisjoint(ability.applies_to)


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
    found.most += min(passive, options.ability_cap)
    found.shown += min(passive, options.ability_cap)
    found.likely += min(sure_passive, options.ability_cap)
    found.penalty = sum(_on_roll(move, one.penalty) for one in found.hindrances)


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
        source = _source(move, buff.move.name, "buff", given, unsure or isinstance(given, Extra))
        if effects.has_lapsed(buff, move.index):
            found.lapsed.append((buff, source))
        else:
            found.sources.append(source)


def _source(move: Move, name: str, kind: Origin, given: Ability | Bonus | Extra, optional: bool) -> Source:
    traits = given.traits if isinstance(given, Ability) else ()
    return Source(name, kind, _on_roll(move, given), dice_of(given.damage), optional, traits)


def _on_roll(move: Move, given: Ability | Bonus | Extra | Penalty) -> int:
    if move.kind in STRIKES:
        return given.attack
    return given.defense if move.kind in (*GUARDS, "escape", "stun-check") else 0


def _covers(ability: Ability, move: Move) -> bool:
    """Where the sheet leaves it open, it does."""
    if move.is_unlisted or (move.named is None and not move.declared.hard):
        return True
    if move.jutsu and _may_be_of(move.jutsu, ability):
        return True
    kinds = _kinds(move)
    if move.kind in GUARDS:
        kinds |= _kinds(move.root) if move.root.jutsu or move.root.declared.basic else set(ability.applies_to)
    return not kinds.isdisjoint(ability.applies_to)


def _may_be_of(jutsu: Jutsu, ability: Ability) -> bool:
    """Whether its entry leaves blank what the ability is tied to."""
    typed = jutsu.branch == "ninjutsu" and not set(ability.applies_to) <= _BODILY | {"genjutsu", "fuinjutsu"}
    return jutsu.branch is None or (typed and not jutsu.types)


def _kinds(move: Move) -> set[str]:
    jutsu = move.jutsu
    if jutsu is None:
        return set(_BODILY)
    armed = _BODILY - {"taijutsu"} if jutsu.branch == "bukijutsu" and not jutsu.types else ()
    return {*jutsu.types, jutsu.branch or "", *armed}


def _may_be_genjutsu(attack: Move) -> bool:
    if attack.jutsu:
        return attack.jutsu.branch in ("genjutsu", None)
    bodily = attack.throw is not None and attack.throw.rolled.stat in ("str", "dex")
    return attack.is_unlisted or not (attack.declared.basic or bodily)


def _stats(move: Move, covering: list[Ability], options: Options) -> tuple[str, ...] | None:
    if move.kind == "escape" and not move.named:
        return ("dex",)
    usual = _usual_stats(move, options)
    return tuple(dict.fromkeys((*usual, *[one.stat for one in covering if one.stat]))) if usual else None


def _usual_stats(move: Move, options: Options) -> tuple[str, ...]:
    if move.jutsu and move.jutsu.stat:
        return (move.jutsu.stat,)
    if move.jutsu and move.jutsu.branch:
        return options.branch_stats.get(move.jutsu.branch, ())
    if move.named:
        return ()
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
    return (*options.defense_stats, *(resists or ()), *(one for one in jutsu.versus if len(one) == 3))
