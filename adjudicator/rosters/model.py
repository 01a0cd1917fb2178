"""The facts in a roster. None means unknown, and an unknown fact grounds no finding."""

from typing import Literal

from msgspec import Struct

Stat = Literal["str", "dex", "con", "int", "wis", "cha"]
Branch = Literal["ninjutsu", "genjutsu", "taijutsu", "bukijutsu", "fuinjutsu"]
Category = Literal["offensive", "defensive", "supplemental"]
Trait = Literal[
    "basic-attack-bonus",
    "defense-damage-bonus",
    "uncounterable",
    "dot-stacks",
    "stun-holds",
    "stun-stacks",
    "free-cover",
    "hide",
    "escape",
    "wins-ties",
    "poison",
    "area",
]
# A flat number, or dice and numbers joined by + and -, such as "2d6+2".
Amount = int | str
# The `unread` of a drafted jutsu. Confirmed with this still on it, it gives a name and a cost, and no more.
ONLY_A_DRAFT = "Seen only in play; clear this once the entry matches its post"


class Facts(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Ability(Facts, frozen=True, kw_only=True):
    name: str
    active: bool = False
    # Types or branches; empty means all.
    applies_to: tuple[str, ...] = ()
    attack: int = 0
    defense: int = 0
    damage: Amount = 0
    cp: int = 0
    stat: Stat | None = None
    traits: tuple[Trait, ...] = ()
    initiative: int = 0
    # CP a turn while an Active is on.
    upkeep: int = 0
    # In one fight.
    uses: int | None = None
    # Free text that no rule can test, so the bonus may be claimed or not.
    when: str | None = None


class Character(Facts, frozen=True, kw_only=True):
    name: str
    aliases: tuple[str, ...] = ()
    level: int | None = None
    hp: int | None = None
    cp: int | None = None
    mods: dict[Stat, int] = {}
    types: tuple[str, ...] = ()
    initiative: int = 0
    crit_range: int | None = None
    hides: int | None = None
    dr: int = 0
    rank_damage: Amount = 0
    weapon_damage: Amount = 0
    abilities: tuple[Ability, ...] = ()
    # Every ability and item is listed, so a bonus from nowhere is a violation.
    complete: bool = False
    # None means any jutsu.
    knows: tuple[str, ...] | None = None
    # Whose pet or summon this is.
    owner: str | None = None
    # What the sheet says of its abilities that was not understood.
    unread: tuple[str, ...] = ()
    # Guessed from a log and not yet confirmed by a DM, so it grounds no violation.
    drafted: bool = False


class Bonus(Facts, frozen=True, kw_only=True):
    attack: int = 0
    defense: int = 0
    damage: Amount = 0


class Extra(Facts, frozen=True, kw_only=True):
    """A bonus under a condition that no rule can test, so it may be claimed or not."""

    when: str | None = None
    attack: int = 0
    defense: int = 0
    damage: Amount = 0


class Dot(Facts, frozen=True, kw_only=True):
    damage: Amount | None = None
    rounds: int | None = None
    pool: Literal["hp", "cp"] = "hp"


class Stun(Facts, frozen=True, kw_only=True):
    type: Literal["physical", "mental"] | None = None
    rounds: int | None = None
    # "roll" where it is the attack's total.
    dc: int | Literal["roll"] | None = None
    resist: tuple[Stat, ...] | None = None


class Penalty(Facts, frozen=True, kw_only=True):
    attack: int = 0
    defense: int = 0
    damage: int = 0
    rounds: int | None = None


class Jutsu(Facts, frozen=True, kw_only=True):
    name: str
    aliases: tuple[str, ...] = ()
    branch: Branch | None = None
    types: tuple[str, ...] = ()
    categories: tuple[Category, ...] = ()
    rank: str | None = None
    cp: int | None = None
    # Where its user chooses the cost, `cp` is the least: up to this, or so much for each clone or tool.
    cp_max: int | None = None
    cp_per: str | None = None
    stat: Stat | None = None
    free_action: bool = False
    defense: Literal["block", "dodge"] | None = None
    active: Literal["buff", "clone"] | None = None
    rounds: int | None = None
    # The dice for how long its effect lasts, whose own `rounds` are then unknown.
    rolled_rounds: Amount | None = None
    damage: Amount | None = None
    # Damage reduction that it ignores.
    pierce: int = 0
    # Damage reduction that it grants.
    dr: int = 0
    heal: Amount | None = None
    bonus: Bonus | None = None
    dot: Dot | None = None
    stun: Stun | None = None
    penalty: Penalty | None = None
    # What defends against it; empty means any.
    versus: tuple[Stat | Literal["block", "dodge"], ...] = ()
    # In one fight.
    uses: int | None = None
    # CP on each later turn of its user.
    upkeep: int = 0
    extra: tuple[Extra, ...] = ()
    traits: tuple[Trait, ...] = ()
    # Limits and side effects that were understood, and that no rule checks.
    unchecked: tuple[str, ...] = ()
    # Effect text that was not understood. It holds back the rules that it could bear on.
    unread: tuple[str, ...] = ()
    drafted: bool = False


class Roster(Facts, frozen=True, kw_only=True):
    dms: tuple[str, ...] = ()
    characters: tuple[Character, ...] = ()
    jutsu: tuple[Jutsu, ...] = ()
