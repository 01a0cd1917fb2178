# The NarutoVerse 2.0 rulebook. To change it, write house rules that extend it (docs/house-rules.md).
name: narutoverse
title: NarutoVerse 2.0

# The rules in force, each with the highest level that its findings may reach.
rules:
  jutsu-not-known: violation
  jutsu-overused: violation
  ability-bonus-cap: violation
  damage-bonus-cap: violation
  burst-bonus-repeated: violation
  bonus-unearned: violation
  cp-cost: violation
  initiative: violation
  out-of-turn: violation
  forfeited-turn: violation
  free-action-limit: violation
  stack-limit: violation
  stack-in-group: violation
  wrong-stat: violation
  roll-math: violation
  tie-not-rerolled: violation
  unearned-reroll: violation
  wrong-outcome: violation
  false-crit: violation
  crit-math: violation
  bookkeeping: violation
  late-counter: violation
  rushed-roll: note
  counter-not-allowed: violation
  counter-limit: violation
  acted-while-stunned: violation
  effect-timing: violation

options:
  # --- Caps and costs ---
  # Most that passive abilities may add to one attack or defense roll.
  ability_cap: 5
  # Most that all bonuses together may add to one attack or defense roll. For house rules that borrow
  # total-bonus-cap.
  total_cap: 10
  # true: total_cap is for jutsu and actives alone, and ability_cap comes on top of it. For house rules that
  # borrow total-bonus-cap.
  total_cap_on_top: false
  # Bonus damage allowed by level, as the lowest level of each band and its amount. Unused while
  # passive_damage_cap is set.
  damage_cap_by_level: {1: 1, 8: 2, 13: 3, 18: 4, 23: 5, 28: 6, 33: 7, 38: 8}
  # Further bonus damage allowed for each CP of the jutsu's cost. Unused while passive_damage_cap is set.
  damage_cap_per_cp: 2
  # Which cost counts toward that: listed, or paid after discounts. Unused while passive_damage_cap is set.
  damage_cap_cost: listed
  # A flat cap on passive bonus damage. When set, it replaces the three options above.
  passive_damage_cap: 10
  # Most CP that discounts may take off one jutsu.
  max_cp_discount: 4
  # Least that a discounted jutsu costs.
  min_cp_cost: 1
  # Whether running out of CP is a knock-out.
  zero_cp_knocks_out: true

  # --- Turns ---
  # true: initiative is 1d20 + DEX + bonuses. false: it is DEX + bonuses, with no die.
  initiative_rolled: true
  # Most attacks in one attack action. For house rules that borrow action-limit.
  attacks_per_action: 2
  # Most defenses in one defense action. For house rules that borrow action-limit.
  defenses_per_action: 2
  # Free actions allowed in each turn or round.
  free_actions: 1
  # turn: free defenses are counted apart, in each attacker's turn. round: all kinds count together.
  free_actions_per: round
  # Most actions in a turn that spends a stack.
  actions_per_stacked_turn: 2
  # true: one stack in the whole fight. false: one stack held at a time.
  stack_once_per_fight: false
  # Whether a fight of three or more allows stacking once everyone agrees.
  group_stack_by_agreement: false
  # Whether trying to stop an escape gives up the stopper's next turn.
  stopping_escape_costs_turn: false
  # Buffs that may run at once, and likewise clone jutsu. For house rules that borrow active-jutsu-limit.
  active_jutsu_per_kind: 1
  # Successful hides by skill in one fight, unless the sheet gives more. For house rules that borrow
  # hide-limit.
  skill_hides: 1
  # Successful hides of any kind in one fight. For house rules that borrow hide-limit.
  max_hides: 3

  # --- Rolls ---
  # The stats that each branch may roll.
  branch_stats:
    ninjutsu: [wis]
    genjutsu: [int]
    taijutsu: [str, dex]
    bukijutsu: [str, dex]
    fuinjutsu: [wis, dex]
  # The stats that a plain block or dodge may roll.
  defense_stats: [str, con, dex]
  # Whether a plain defense against genjutsu may roll any stat.
  any_stat_against_genjutsu: true
  # true: a tie is rerolled with modifiers and bonuses. false: with a bare d20.
  reroll_keeps_bonuses: true
  # Lowest attack die that crits, unless the sheet widens it.
  crit_range: 20
  # What a crit multiplies by. The result is rounded up.
  crit_multiplier: 2
  # Whether a crit may lengthen a stun, DoT or penalty instead of raising damage.
  crit_extends_effects: false

  # --- Counters ---
  # Whether a counter gives up the next turn when no stack is spent on it.
  counter_costs_turn: true
  # Whether one may counter an attack aimed at someone else.
  counter_for_another: false
  # Counters that one character may make in a round.
  counters_per_round: 1
  # An attack rolled this soon after its emote, without asking about a counter, is rushed.
  rushed_roll_seconds: 10
  # true: a late counter to a rushed roll is a note. false: it is a review.
  rushed_roll_excuses_counter: false
  # A defender who was asked and left it this long has passed up the counter.
  counter_wait_asked_seconds: 45
  # The same wait for a defender who was not asked.
  counter_wait_seconds: 120

  # --- Lasting effects ---
  # Whether the turn in which an effect lands is the first of its rounds.
  landing_counts_as_round: true
  # true: a stun of N rounds costs its victim N turns. false: N - 1.
  stun_costs_every_round: true
  # Stats that a stun must name to resist it; with fewer it is null. For house rules that borrow null-stun.
  stun_resist_stats: 2
