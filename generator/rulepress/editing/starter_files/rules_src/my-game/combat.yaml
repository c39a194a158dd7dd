constants:
  starting_hp: {title: Starting HP, value: 10, unit: HP}

tables:
  weapons:
    columns:
      name: text
      damage: dice
      price: {type: int, unit: gp}
    rows:
      - [Dagger, d4, 2]
      - [Sword, d8, 15]

rules:
  attack:
    text: Roll a d20 against the target's armor.
    inputs: {weapon: weapons, armor: 10..20}
    let: {die: d20}
    gives: {damage: 0}
    outcomes:
      success:
        when: die >= armor
        text: You deal your weapon's damage.
        gives: {damage: weapon.damage}
      failure:
        text: You miss.
    examples:
      - given: {weapon: Sword, armor: 12}
        rolls: [12, 5]
        expect: {outcome: success, damage: 5}
      - given: {weapon: Sword, armor: 12}
        rolls: [11]
        expect: {outcome: failure}
