"""What each option is called where people read it."""

import re

OPTION_TITLES = {
    "ability_cap": "Ability cap",
    "total_cap": "Total cap",
    "total_cap_on_top": "Total cap comes on top of abilities",
    "damage_cap_by_level": "Damage cap by level",
    "damage_cap_per_cp": "Damage cap per CP",
    "damage_cap_cost": "Cost that sets the damage cap",
    "passive_damage_cap": "Flat cap on passive damage",
    "max_cp_discount": "Largest CP discount",
    "min_cp_cost": "Least CP cost",
    "zero_cp_knocks_out": "0 CP knocks out",
    "initiative_rolled": "Initiative is rolled",
    "attacks_per_action": "Attacks in one action",
    "defenses_per_action": "Defenses in one action",
    "free_actions": "Free actions allowed",
    "free_actions_per": "Free actions are counted per",
    "actions_per_stacked_turn": "Actions in a stacked turn",
    "stack_once_per_fight": "One stack a fight",
    "group_stack_by_agreement": "Stacking in a group by agreement",
    "stopping_escape_costs_turn": "Stopping an escape costs a turn",
    "active_jutsu_per_kind": "Active jutsu of each kind",
    "skill_hides": "Skill hides allowed",
    "max_hides": "Most hides in a fight",
    "branch_stats": "Stats for each branch",
    "defense_stats": "Stats that may defend",
    "any_stat_against_genjutsu": "Any stat defends against genjutsu",
    "reroll_keeps_bonuses": "A reroll keeps its bonuses",
    "crit_range": "Lowest die that crits",
    "crit_multiplier": "Crit multiplier",
    "crit_extends_effects": "A crit may lengthen an effect",
    "counter_costs_turn": "A counter costs a turn",
    "counter_for_another": "Countering for another is allowed",
    "counters_per_round": "Counters in a round",
    "rushed_roll_seconds": "Seconds before an attack is rolled",
    "rushed_roll_excuses_counter": "A rushed roll excuses a late counter",
    "counter_wait_asked_seconds": "Seconds to wait for a counter, once asked",
    "counter_wait_seconds": "Seconds to wait for a counter",
    "landing_counts_as_round": "The landing turn is an effect's first round",
    "stun_costs_every_round": "A stun costs a turn for every round",
    "stun_resist_stats": "Stats that a stun must name",
}


def with_titles(explanation: str) -> str:
    """With each `option` or `roster_field` as words."""

    def titled(key: re.Match[str]) -> str:
        return f"“{OPTION_TITLES.get(key[1]) or key[1].replace('_', ' ').capitalize()}”"

    return re.sub(r"`([a-z]+(?:_[a-z]+)+)`", titled, explanation)
