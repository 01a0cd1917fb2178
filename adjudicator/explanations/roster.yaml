# The invented characters and jutsu in the rules' examples.
dms: [DM Kumo]
characters:
  - name: Akane
    level: 20
    hp: 60
    cp: 60
    mods: {str: 6, dex: 12, con: 8, int: 4, wis: 10, cha: 2}
    types: [fire, wind]
    abilities:
      - {name: Flame Birthright, applies_to: [fire], attack: 4, damage: 6}
      - {name: Pyromancer, applies_to: [fire], attack: 3, damage: 5}
      - {name: Hawk Sight, active: true, attack: 3}
  - name: Botan
    level: 10
    hp: 70
    cp: 40
    mods: {str: 10, dex: 8, con: 10, int: 3, wis: 6, cha: 4}
    types: [earth]
    complete: true
  - name: Chie
    level: 15
    hp: 50
    cp: 50
    mods: {str: 3, dex: 6, con: 5, int: 12, wis: 9, cha: 7}
    types: [water, yin]
    complete: true
  - name: Emon
    level: 12
    hp: 55
    cp: 45
    mods: {str: 5, dex: 11, con: 6, int: 4, wis: 9, cha: 3}
    types: [wind]
    knows: [Gale Palm, Last Gasp]
  - name: Daiki
    level: 20
    hp: 70
    cp: 40
    mods: {str: 11, dex: 14, con: 9, int: 2, wis: 7, cha: 3}
    types: [earth]
    abilities:
      - {name: Bruiser, damage: 3}
jutsu:
  - {name: Gale Palm, branch: ninjutsu, types: [wind], categories: [offensive], cp: 4, damage: 2d6}
  - {name: Flame Arrow, branch: ninjutsu, types: [fire], categories: [offensive], cp: 2, damage: 1d8}
  - {name: Great Cyclone, branch: ninjutsu, types: [wind], categories: [offensive], cp: 8, damage: 3d6}
  - {name: Sky Splitter, branch: ninjutsu, types: [wind], categories: [offensive], cp: 6, damage: 2d8,
     traits: [uncounterable]}
  - {name: Quick Puff, branch: ninjutsu, types: [wind], categories: [offensive], cp: 2, damage: 1d4,
     free_action: true}
  - {name: Last Gasp, branch: ninjutsu, types: [wind], categories: [offensive], cp: 6, damage: 3d8, uses: 1}
  - {name: Hammer Kick, branch: taijutsu, categories: [offensive], cp: 4, damage: 2d6}
  - {name: Waking Nightmare, branch: genjutsu, types: [yin], categories: [offensive], cp: 4, damage: 2d6}
  - {name: Stinging Dust, branch: ninjutsu, types: [wind], categories: [offensive], cp: 4,
     dot: {damage: 3, rounds: 3}}
  - {name: Bitter Smog, branch: ninjutsu, types: [wind], categories: [offensive], cp: 3,
     dot: {damage: 2, rounds: 2}}
  - {name: Vacuum Cage, branch: ninjutsu, types: [wind], categories: [offensive], cp: 6,
     stun: {type: physical, rounds: 2, dc: 20, resist: [str, con]}}
  - {name: Air Quake, branch: ninjutsu, types: [wind], categories: [offensive], cp: 7, damage: 2d6,
     stun: {type: physical, rounds: 2, dc: 20, resist: [str, con]}}
  - {name: Drowsy Breeze, branch: ninjutsu, types: [wind], categories: [offensive], cp: 5,
     stun: {type: mental, rounds: 2, dc: 20, resist: [wis]}}
  - {name: Pebble Dome, branch: ninjutsu, types: [earth], categories: [defensive], cp: 4, defense: block}
  - {name: Spiked Shield, branch: ninjutsu, types: [earth], categories: [defensive], cp: 5, defense: block,
     damage: 1d4}
  - {name: Foam Barrier, branch: ninjutsu, types: [water], categories: [defensive], cp: 4, defense: block}
  - {name: Log Swap, branch: ninjutsu, categories: [defensive], cp: 2, stat: dex, defense: dodge,
     free_action: true}
  - {name: Blazing Aura, branch: ninjutsu, types: [fire], categories: [supplemental], cp: 5, active: buff,
     rounds: 3, bonus: {attack: 4}}
  - {name: Feather Cloak, branch: ninjutsu, types: [wind], categories: [supplemental], cp: 3, active: buff,
     rounds: 3, bonus: {defense: 2}, free_action: true}
  - {name: Straw Double, branch: ninjutsu, categories: [supplemental], cp: 4, active: clone, rounds: 3}
