constants:
  check_die: {value: d20, hidden: true}
  critical_success_roll: {value: 20, hidden: true}
  critical_failure_roll: {value: 1, hidden: true}
  minimum_damage: {value: 1, hidden: true}
  critical_multiplier: {value: 2, hidden: true}

rules:
  check:
    title: Making a check
    text: >
      Roll a {{ check_die }}, add your skill, and compare the total with the difficulty. With
      **disadvantage**, roll the die again and keep the lower roll.
    inputs:
      skill: {type: -10..25, signed: true}
      difficulty: 0..40
      disadvantage: {type: bool, default: false}
    let:
      natural: min(check_die, check_die) if disadvantage else check_die
    gives:
      total: natural + skill
    outcomes:
      critical_success:
        when: natural == critical_success_roll
        text: The die shows {{ critical_success_roll }}, whatever the difficulty.
      critical_failure:
        when: natural == critical_failure_roll
        text: The die shows {{ critical_failure_roll }}, whatever your skill.
      success:
        when: natural + skill >= difficulty
        text: Your total meets or beats the difficulty.
      failure:
        text: Your total falls short.
    examples:
      - text: A tie goes to you.
        given: {skill: 3, difficulty: 12}
        rolls: [9]
        expect: {outcome: success, total: 12}
      - text: Disadvantage throws away even a perfect roll.
        given: {skill: 3, difficulty: 12, disadvantage: true}
        rolls: [20, 8]
        expect: {outcome: failure, total: 11}
      - given: {skill: 0, difficulty: 30}
        rolls: [20]
        expect: {outcome: critical_success, total: 20}
      - given: {skill: 15, difficulty: 10}
        rolls: [1]
        expect: {outcome: critical_failure, total: 16}
      - text: Only the die makes a critical, never the total.
        given: {skill: 5, difficulty: 12}
        rolls: [19]
        expect: {outcome: success, total: 24}
      - given: {skill: 3, difficulty: 12}
        odds: {success: 11/20, critical_success: 1/20, failure: 7/20, critical_failure: 1/20}

  defense:
    title: The number to meet
    text: >
      An attack's difficulty is the target's Passive Agility. If they react to a [[Slash]] or a
      [[Stab]] with a Dodge or a Block, the result of that check takes its place.
    inputs:
      agility: {type: 0..40, title: Passive Agility}
      reaction: {type: optional 0..40, title: Dodge or Block, default: none}
    result: agility if reaction is none else reaction
    examples:
      - text: A good Dodge makes the target harder to hit.
        given: {agility: 12, reaction: 17}
        expect: 17
      - text: A clumsy one leaves them worse off than standing still.
        given: {agility: 12, reaction: 6}
        expect: 6
      - text: The target does not react.
        given: {agility: 12}
        expect: 12

  hit_damage:
    title: Dealing damage
    text: >
      Roll your weapon's damage. A hit always hurts, so count anything below {{ minimum_damage }}
      as {{ minimum_damage }}. On a **critical hit**, multiply that by {{ critical_multiplier }}.
    inputs:
      weapon: variants
      critical: {type: bool, title: Critical hit, default: false}
    let:
      damage: max(minimum_damage, weapon.one_handed)
    result: damage * critical_multiplier if critical else damage
    always:
      - result >= minimum_damage
    examples:
      - text: Rust would take this roll down to nothing, but the minimum holds.
        given: {weapon: Rusty Knife}
        rolls: [1]
        expect: 1
      - text: The minimum comes first, and then the critical hit.
        given: {weapon: Rusty Knife, critical: true}
        rolls: [1]
        expect: 2
      - given: {weapon: Rusty Knife}
        rolls: [3]
        expect: 2
      - text: A critical hit multiplies the material's bonus too.
        given: {weapon: Nocturnum Knife, critical: true}
        rolls: [4]
        expect: 16
      - given: {weapon: Rusty Knife}
        odds: {1: 1/2, 2: 1/4, 3: 1/4}
