constants:
  critical_roll: {value: 20, hidden: true}
  fumble_roll: {value: 1, hidden: true}
  quality_lost: {value: 1, hidden: true}

tables:
  initiative:
    roll: d6
    columns:
      first: {type: text, title: Who goes first}
    rows:
      1-3: Your enemies
      4-6: You and your allies

rules:
  attack:
    title: Attacking
    text: >
      Roll a {{ action_die }} and add your Strength bonus in melee, or your Wisdom bonus at range.
      You need a total over the target's [[armor_defense|armor defense]].
    inputs:
      weapon: weapons
      bonus: {type: 0..10, signed: true}
      defense: {type: 11..19, title: Armor defense}
    let:
      natural: action_die
    gives: {damage: 0, armor_wear: 0, weapon_wear: 0}
    outcomes:
      critical_success:
        when: natural == critical_roll
        text: >
          On a natural {{ critical_roll }}, roll an extra damage die, and their armor loses
          {{ quality_lost }} quality.
        gives:
          damage: weapon.damage + weapon.damage
          armor_wear: quality_lost
      critical_failure:
        when: natural == fumble_roll
        text: On a natural {{ fumble_roll }}, you miss and your weapon loses {{ quality_lost }} quality.
        gives: {weapon_wear: quality_lost}
      success:
        when: natural + bonus > defense
        text: You hit. Roll your [[weapons|weapon's]] damage.
        gives: {damage: weapon.damage}
      failure:
        text: You miss, or their armor turns the blow.
    examples:
      - text: Matching their defense is a miss.
        given: {weapon: Sword, bonus: 2, defense: 13}
        rolls: [11]
        expect: {outcome: failure}
      - text: A perfect roll, and both damage dice.
        given: {weapon: Sword, bonus: 2, defense: 13}
        rolls: [20, 5, 3]
        expect: {outcome: critical_success, damage: 8, armor_wear: 1}
      - given: {weapon: Sword, bonus: 2, defense: 13}
        rolls: [12, 5]
        expect: {outcome: success, damage: 5}
      - given: {weapon: Sword, bonus: 2, defense: 13}
        rolls: [1]
        expect: {outcome: critical_failure, damage: 0, weapon_wear: 1}
      - given: {weapon: Sword, bonus: 2, defense: 13}
        odds: {success: 2/5, critical_success: 1/20, failure: 1/2, critical_failure: 1/20}
