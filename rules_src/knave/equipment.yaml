title: Weapons & Armor
text: >
  Anyone may use anything. The limits are your purse, counted in copper pieces (cp), and your
  [[item_slots|item slots]]. **Quality** is how much abuse a piece can take: it wears down in
  [[attack|combat]], and when it is gone the piece breaks.

constants:
  unarmored_defense: {value: 11, hidden: true}

tables:
  weapons:
    columns:
      name: {type: text, title: Weapon}
      damage: {type: dice, average: true}
      hands: int
      slots: int
      quality: int
      price: {type: int, unit: cp}
    rows:
      - [Cudgel,     d6,  1, 1, 3,  5]
      - [Dagger,     d6,  1, 1, 3,  5]
      - [Sickle,     d6,  1, 1, 3,  5]
      - [Staff,      d6,  1, 1, 3,  5]
      - [Axe,        d8,  1, 2, 3, 10]
      - [Flail,      d8,  1, 2, 3, 10]
      - [Mace,       d8,  1, 2, 3, 10]
      - [Spear,      d8,  1, 2, 3, 10]
      - [Sword,      d8,  1, 2, 3, 10]
      - [Battle Axe, d10, 2, 3, 3, 20]
      - [Halberd,    d10, 2, 3, 3, 20]
      - [Long Sword, d10, 2, 3, 3, 20]
      - [War Hammer, d10, 2, 3, 3, 20]
      - [Sling,      d4,  1, 1, 3,  5]
      - [Bow,        d6,  2, 2, 3, 15]
      - [Crossbow,   d8,  2, 3, 3, 60]

  ammunition:
    columns:
      name: {type: text, title: Item}
      slots: int
      price: {type: int, unit: cp}
    rows:
      - [Arrows (20), 1, 5]
      - [Quiver (holds 20), 1, 10]

  armor:
    columns:
      name: {type: text, title: Armor}
      defense: int
      slots: int
      quality: int
      price: {type: int, unit: cp}
    rows:
      - [Gambeson,   12, 1, 3,   60]
      - [Brigandine, 13, 2, 4,  500]
      - [Chain,      14, 3, 5, 1200]
      - [Half Plate, 15, 4, 6, 4000]
      - [Full Plate, 16, 5, 7, 8000]

  extras:
    title: Helmets and shields
    columns:
      name: {type: text, title: Item}
      defense: {type: int, signed: true}
      slots: int
      quality: int
      price: {type: int, unit: cp}
    rows:
      - [Helmet, 1, 1, 1, 40]
      - [Shield, 1, 1, 1, 40]

rules:
  armor_defense:
    title: Armor defense
    text: >
      An attack must beat this number to hurt you. Take your armor's defense, or
      {{ unarmored_defense }} if you wear none, and add your helmet and shield.
    inputs:
      worn: {type: optional armor, title: Armor, default: none}
      helmet: {type: bool, default: false}
      shield: {type: bool, default: false}
    let:
      body: unarmored_defense if worn is none else worn.defense
      head: extras["Helmet"].defense if helmet else 0
      arm: extras["Shield"].defense if shield else 0
    result: body + head + arm
    always:
      - result >= unarmored_defense
    examples:
      - text: Cheap pieces add up to the worth of chain.
        given: {worn: Gambeson, helmet: true, shield: true}
        expect: 14
      - text: A shirt and a shield.
        given: {shield: true}
        expect: 12
      - text: Just the shirt.
        expect: 11
      - text: The best that money can buy.
        given: {worn: Full Plate, helmet: true, shield: true}
        expect: 18
