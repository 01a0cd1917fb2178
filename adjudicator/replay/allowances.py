"""What the sheet, the jutsu and the running effects give to one move."""

from typing import Literal

from msgspec import Struct

from adjudicator.replay.effects import Effects, Hindrance, Running
from adjudicator.replay.moves import Move
from adjudicator.rosters.amounts import Dice, dice_of
from adjudicator.rosters.bearing import may_bear_on
from adjudicator.rosters.model import Ability, Bonus, Extra, Jutsu
from adjudicator.rulesets.model import Options
from adjudicator.scoresheet import GUARDS, STRIKES

# What a move with no jutsu may count as, for an ability that is tied to a branch or a weapon.
_BODILY = frozenset(("taijutsu", "bukijutsu", "shurikenjutsu", "kenjutsu", "bojutsu", "kyujutsu"))


class Source(Struct, frozen=True):
    name: str
    kind: Literal["passive", "active", "jutsu", "buff"]
    roll: int
    damage: Dice
    # It may be claimed, but need not be: it has a condition, or is an Active that was not seen switched on.
    optional: bool = False
    traits: tuple[str, ...] = ()


class Allowance(Struct):
    sources: list[Source]
    # Abilities that do not cover this move, and buffs that have run out.
    barred: list[Source]
    lapsed: list[tuple[Running, Source]]
    hindrances: list[Hindrance]
    # Moves in play whose effect the roster does not give.
    unlisted: list[Move]
    stats: tuple[str, ...] | None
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
    running = effects.running.get(move.actor, [])
    lit = {one.move.name for one in running if not effects.has_lapsed(one, move.index)}
    found = Allowance([], [], [], effects.penalties_on(move.actor), [], _stats(move, effects.options))
    for ability in move.sheet.abilities if move.sheet else ():
        optional = ability.when is not None or (ability.active and ability.name not in lit)
        optional |= (
            bool(ability.applies_to and move.jutsu and _kinds(move).isdisjoint(ability.applies_to))
            and move.kind not in GUARDS
        )
        source = _source(move, ability.name, "active" if ability.active else "passive", ability, optional)
        (found.sources if _covers(ability, move) else found.barred).append(source)
    if move.jutsu:
        own = [move.jutsu.bonus] if move.jutsu.bonus and move.name not in lit else []
        found.sources += [_source(move, move.name, "jutsu", one, False) for one in own]
        found.sources += [_source(move, move.name, "jutsu", one, True) for one in move.jutsu.extra]
    _add_buffs(found, move, running, effects)
    found.unlisted += [move] * move.is_unlisted
    found.most = _capped(found.sources, effects.options)
    found.likely = _capped([one for one in found.sources if not one.optional], effects.options)
    found.shown = _capped(
        [one for one in found.sources if not (one.optional and one.kind == "active")], effects.options
    )
    found.penalty = sum(_on_roll(move, one.penalty.attack, one.penalty.defense) for one in found.hindrances)
    return found


def _add_buffs(found: Allowance, move: Move, running: list[Running], effects: Effects) -> None:
    for one in running:
        jutsu = one.move.jutsu
        if one.move.is_unlisted or (jutsu and may_bear_on(jutsu, ("cost", "roll", "damage"))):
            found.unlisted.append(one.move)
        gifts: tuple[Bonus | Extra | None, ...] = (jutsu.bonus, *jutsu.extra) if jutsu else ()
        for given in filter(None, gifts):
            brief = one.rounds is None and jutsu is not None and jutsu.active is None
            unsure = brief and effects.turns.taken[move.player] > one.taken
            optional = isinstance(given, Extra) or unsure or not effects.is_running(one, move.index)
            source = _source(move, one.move.name, "buff", given, optional)
            if effects.has_lapsed(one, move.index):
                found.lapsed.append((one, source))
            else:
                found.sources.append(source)


def _source(
    move: Move,
    name: str,
    kind: Literal["passive", "active", "jutsu", "buff"],
    given: Ability | Bonus | Extra,
    optional: bool,
) -> Source:
    traits = given.traits if isinstance(given, Ability) else ()
    return Source(
        name, kind, _on_roll(move, given.attack, given.defense), dice_of(given.damage), optional, traits
    )


def _on_roll(move: Move, attack: int, defense: int) -> int:
    if move.kind in STRIKES:
        return attack
    return defense if move.kind in (*GUARDS, "escape", "stun-check") else 0


def _covers(ability: Ability, move: Move) -> bool:
    """Where the sheet leaves it open, it does."""
    if not ability.applies_to or move.is_unlisted or (move.named is None and not move.declared.hard):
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


def _capped(sources: list[Source], options: Options) -> int:
    passive = min(sum(one.roll for one in sources if one.kind == "passive"), options.ability_cap)
    return passive + sum(one.roll for one in sources if one.kind != "passive")


def _may_be_genjutsu(attack: Move) -> bool:
    if attack.jutsu:
        return attack.jutsu.branch in ("genjutsu", None)
    bodily = attack.throw is not None and attack.throw.rolled.stat in ("str", "dex")
    return attack.is_unlisted or not (attack.declared.basic or bodily)


def _stats(move: Move, options: Options) -> tuple[str, ...] | None:
    """The stats that it may be rolled with, if that is known."""
    jutsu, attack = move.jutsu, move.root.jutsu
    stats: tuple[str, ...]
    if jutsu:
        stats = (
            (jutsu.stat,)
            if jutsu.stat
            else options.branch_stats.get(jutsu.branch, ())
            if jutsu.branch
            else ()
        )
    elif move.named or move.kind not in (*GUARDS, *STRIKES):
        return ("dex",) if move.kind == "escape" and not move.named else None
    elif move.kind in STRIKES:
        stats = ("str", "dex") if move.declared.basic else ()
    elif _may_be_genjutsu(move.root) and (options.any_stat_against_genjutsu or attack is None):
        return None
    else:
        resists = attack.stun.resist or () if attack and attack.stun else ()
        stats = (
            (*options.defense_stats, *resists, *(one for one in attack.versus if len(one) == 3))
            if attack
            else options.defense_stats
        )
    swaps = (
        [one.stat for one in move.sheet.abilities if one.stat and _covers(one, move)] if move.sheet else []
    )
    return tuple(dict.fromkeys((*stats, *swaps))) if stats else None
