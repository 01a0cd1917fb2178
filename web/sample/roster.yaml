# Two made-up characters for the sample fight.
characters:
  - name: Suzume Enjouji
    aliases: [Suzume]
    level: 18
    hp: 44
    cp: 40
    mods: {str: 3, dex: 12, con: 6, int: 5, wis: 13, cha: 7}
    types: [fire]
    abilities:
      - {name: Hearthborn, applies_to: [fire], attack: 3, damage: 2}
      - {name: Seal Drill, applies_to: [ninjutsu], attack: 3}
  - name: Benkei Iwakura
    aliases: [Benkei]
    level: 16
    hp: 46
    cp: 28
    mods: {str: 14, dex: 8, con: 12, int: 3, wis: 5, cha: 4}
    types: [earth]
    abilities:
      - {name: Quarry Hands, applies_to: [taijutsu], attack: 3, damage: 3}
      - {name: Thick Hide, defense: 4}
      - {name: Rockfall Temper, active: true, applies_to: [taijutsu], damage: 6}
jutsu:
  - {name: "Katon: Firefly Volley", aliases: [Firefly Volley], branch: ninjutsu, types: [fire], categories: [offensive], rank: D, cp: 4, damage: 2d6}
  - {name: "Katon: Lantern Shroud", aliases: [Lantern Shroud], branch: ninjutsu, types: [fire], categories: [supplemental], rank: B, cp: 8, active: buff, rounds: 4, bonus: {attack: 6}}
  - {name: "Katon: Paper Comet", aliases: [Paper Comet], branch: ninjutsu, types: [fire], categories: [offensive], rank: B, cp: 9, damage: 4d6}
  - {name: Bellringer Elbow, branch: taijutsu, categories: [offensive], rank: E, cp: 2, damage: 2d6}
  - {name: Gatepost Kick, branch: taijutsu, categories: [offensive], rank: D, cp: 4, damage: 2d8}
  - {name: Cartbreaker, branch: taijutsu, categories: [offensive], rank: C, cp: 6, damage: 3d6}
