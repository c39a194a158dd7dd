tables:
  materials:
    columns:
      name: {type: text, title: Material}
      damage: {type: int, signed: true}
      durability: int
      weight: int
      difficulty: {type: int, footnote: The difficulty of repairing or refining the blade.}
      price: {type: number, title: Price factor, footnote: Multiplies the weapon's base value.}
      rarity: optional text
    rows:
      - [Rusty Iron,       -1,  6, 1,  6, 0.25, "-"]
      - [Stone,             0,  4, 1, 10, 0.3,  Uncommon]
      - [Rusty Steel,      -1, 10, 0,  8, 0.4,  "-"]
      - [Tarnished Bronze, -1,  8, 0,  7, 0.5,  "-"]
      - [Bone,              0,  8, 0, 10, 0.75, Uncommon]
      - [Iron,              0, 10, 1, 10, 0.85, "-"]
      - [Bronze,            0, 12, 0, 10, 0.9,  Uncommon]
      - [Steel,             0, 14, 0, 15, 1,    "-"]
      - [Stainless Steel,   0, 16, 0, 17, 1.5,  "-"]
      - [Ceramic,           2,  4, 0, 22, 4,    Uncommon]
      - [Obsidian,          3,  2, 0, 25, 6,    Rare]
      - [Nocturnum,         4, 20, 5, 40, 60,   Extremely Rare]

  variants:
    title: Material Variants
    text: >
      Every [[weapons|weapon]] in every material. The figures of daggers and combat knives are this
      sample's own.
    from: {weapon: weapons, material: materials}
    columns:
      name:
        type: text
        formula: material.name + " " + weapon.name
      one_handed:
        type: dice
        title: Damage (1H)
        formula: weapon.one_handed + material.damage
        roll: max(minimum_damage, one_handed)
        footnote: However low you roll, a hit deals [[hit_damage|at least {{ minimum_damage }} damage]].
      two_handed:
        type: optional dice
        title: Damage (2H)
        formula: none if weapon.two_handed is none else weapon.two_handed + material.damage
        roll: max(minimum_damage, two_handed)
        footnote: These blades are too short to gain from a second hand.
      durability:
        type: int
        formula: material.durability + weapon.durability
      weight:
        type: int
        formula: material.weight
      difficulty:
        type: int
        formula: material.difficulty
        footnote: The difficulty of repairing or refining the blade.
      value:
        type: int
        unit: CR
        formula: round(weapon.value * material.price)
      rarity:
        type: optional text
        formula: material.rarity
    overrides:
      Stone Knife: {name: Stone Embalming Knife}
      Rusty Steel Knife: {name: Rusty Knife}
      Steel Knife: {name: Steel Pocket Knife}
      Stainless Steel Knife: {name: Stainless Steel Pocket Knife}
      Ceramic Knife: {name: Ceramic-Blade Knife}
