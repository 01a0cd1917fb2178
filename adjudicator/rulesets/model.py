"""A ruleset, whole. The values live in the data files beside this one."""

from typing import Literal

from msgspec import Struct

from adjudicator.report import Level
from adjudicator.rosters.model import Branch, Stat


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Caps and costs
    ability_cap: int
    total_cap: int
    total_cap_on_top: bool  # the total cap is for jutsu and actives alone, on top of the ability cap
    damage_cap_by_level: dict[int, int]  # lowest level of each band -> its term
    damage_cap_per_cp: int
    damage_cap_cost: Literal["listed", "paid"]
    passive_damage_cap: int | None  # when set, it is the damage cap, in place of the formula
    max_cp_discount: int
    min_cp_cost: int
    zero_cp_knocks_out: bool
    # Turns
    initiative_rolled: bool
    attacks_per_action: int
    defenses_per_action: int
    free_actions: int
    free_actions_per: Literal["turn", "round"]
    actions_per_stacked_turn: int
    stack_once_per_fight: bool
    group_stack_by_agreement: bool
    stopping_escape_costs_turn: bool
    active_jutsu_per_kind: int
    skill_hides: int
    max_hides: int
    # Rolls
    branch_stats: dict[Branch, tuple[Stat, ...]]
    defense_stats: tuple[Stat, ...]
    any_stat_against_genjutsu: bool
    reroll_keeps_bonuses: bool
    crit_range: int
    crit_multiplier: float
    crit_extends_effects: bool  # a crit may lengthen a stun, DoT or penalty instead of raising damage
    # Counters
    counter_costs_turn: bool
    counter_for_another: bool
    counters_per_round: int
    rushed_roll_seconds: int
    rushed_roll_excuses_counter: bool  # otherwise a late counter is a violation, or a review if rushed
    counter_wait_asked_seconds: int
    counter_wait_seconds: int
    # Lasting effects
    landing_counts_as_round: bool
    stun_costs_every_round: bool  # a stun of N rounds costs N turns; otherwise N - 1
    stun_resist_stats: int


class Ruleset(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    # The rules in force, each with the highest level that it may reach.
    rules: dict[str, Level]
    options: Options
