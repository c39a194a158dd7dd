constants:
  too_large_to_kill: {value: 2, unit: size, plural: sizes, hidden: true}
  largest_throw_target: {value: 4, unit: foot, plural: feet, hidden: true}
  throw_per_strength: {value: 3, unit: foot, plural: feet, hidden: true}

rules:
  slash:
    facts:
      skill: One-Handed
      damage_type: Slashing
      tag: Light
      weapons: {type: list of weapons, title: Use with, value: [Knife, Dagger, Combat Knife]}
      also: Shortsword, longsword, or a light improvised weapon with an edge
    text: >
      Sweep the edge across your foe, side to side or top to bottom. Make a {{ skill }}
      [[check|check]] against their Passive Agility or, if they react,
      [[defense|their Dodge or Block]].
    inputs:
      weapon: variants
      bonus: {type: -5..15, title: Skill, signed: true}
      agility: {type: 0..40, title: Passive Agility}
      reaction: {type: optional 0..40, title: Dodge or Block, default: none}
    let:
      attempt: check(bonus, defense(agility, reaction))
    gives: {damage: 0}
    outcomes:
      success:
        when: attempt.outcome == "success"
        text: The cut lands. Deal your weapon's damage as {{ damage_type }} damage.
        gives:
          damage: hit_damage(weapon)
      critical_success:
        when: attempt.outcome == "critical_success"
        text: A critical hit. Multiply the damage by {{ critical_multiplier }}.
        gives:
          damage: hit_damage(weapon, critical=true)
      failure:
        when: attempt.outcome == "failure"
        text: You cut only air.
      critical_failure:
        text: >
          The swing goes wrong, and the GM says how: a cut for you or a friend, perhaps, or a blade
          that flies from your hand or chips against a wall.
    examples:
      - text: Matching their Passive Agility is enough.
        given: {weapon: Iron Knife, bonus: 2, agility: 12}
        rolls: [10, 3]
        expect: {outcome: success, damage: 3}
      - text: The same swing, but this time they dodge.
        given: {weapon: Iron Knife, bonus: 2, agility: 12, reaction: 15}
        rolls: [10]
        expect: {outcome: failure}
      - given: {weapon: Iron Knife, bonus: 2, agility: 12}
        rolls: [9]
        expect: {outcome: failure, damage: 0}
      - given: {weapon: Obsidian Knife, bonus: 2, agility: 12}
        rolls: [20, 2]
        expect: {outcome: critical_success, damage: 10}
      - given: {weapon: Iron Knife, bonus: 12, agility: 12}
        rolls: [1]
        expect: {outcome: critical_failure, damage: 0}

  stab:
    facts:
      skill: One-Handed
      damage_type: Piercing
      tag: Light
      weapons: {type: list of weapons, title: Use with, value: [Knife, Dagger, Combat Knife]}
      also: Shortsword, longsword, spear, or a light improvised weapon with a point
    text: >
      Lead with the point and put your weight behind it: the wound is narrow, but it goes a long
      way in. Make a {{ skill }} [[check|check]] against your foe's Passive Agility or, if they
      react, [[defense|their Dodge or Block]].
    inputs:
      weapon: variants
      bonus: {type: -5..15, title: Skill, signed: true}
      agility: {type: 0..40, title: Passive Agility}
      reaction: {type: optional 0..40, title: Dodge or Block, default: none}
    let:
      attempt: check(bonus, defense(agility, reaction))
    gives: {damage: 0, may_bleed: false}
    outcomes:
      success:
        when: attempt.outcome == "success"
        text: The point goes in. Deal your weapon's damage as {{ damage_type }} damage.
        gives:
          damage: hit_damage(weapon)
      critical_success:
        when: attempt.outcome == "critical_success"
        text: >
          A critical hit. Multiply the damage by {{ critical_multiplier }}, and ask the GM whether
          the wound bleeds.
        gives:
          damage: hit_damage(weapon, critical=true)
          may_bleed: true
      failure:
        when: attempt.outcome == "failure"
        text: The thrust goes wide.
      critical_failure:
        text: >
          You overreach, and the GM says what it costs: you might jab yourself or a friend, lose
          your grip, or blunt the point on stone.
    examples:
      - text: Even a rusty blade draws blood when it hits.
        given: {weapon: Rusty Knife, bonus: 2, agility: 12}
        rolls: [10, 1]
        expect: {outcome: success, damage: 1}
      - text: A critical hit gets past any Block.
        given: {weapon: Bone Knife, bonus: 2, agility: 12, reaction: 25}
        rolls: [20, 3]
        expect: {outcome: critical_success, damage: 6, may_bleed: true}
      - text: Matching the Block is enough.
        given: {weapon: Bone Knife, bonus: 2, agility: 12, reaction: 16}
        rolls: [14, 4]
        expect: {outcome: success, damage: 4, may_bleed: false}
      - given: {weapon: Bone Knife, bonus: 2, agility: 12}
        rolls: [9]
        expect: {outcome: failure, damage: 0}
      - given: {weapon: Bone Knife, bonus: 2, agility: 12}
        rolls: [1]
        expect: {outcome: critical_failure, damage: 0}
      - given: {weapon: Bone Knife, bonus: 2, agility: 12}
        odds: {success: 1/2, critical_success: 1/20, failure: 2/5, critical_failure: 1/20}

  backstab:
    facts:
      skill: One-Handed
      damage_type: Piercing
      weapons: {type: list of weapons, title: Use with, value: [Knife, Dagger, Combat Knife]}
    text: |
      One hand holds them still, and the other does the work. Choose someone within reach who has
      their back to you, and make a {{ skill }} [[check|check]] against their Passive Agility. They
      cannot Dodge or Block.

      Unless you are hidden from them, roll with disadvantage. Hit or miss, they now know you are
      there.
    inputs:
      weapon: variants
      bonus: {type: -5..15, title: Skill, signed: true}
      agility: {type: 0..40, title: Passive Agility}
      hidden: bool
      sizes_larger: {type: -5..5, title: Sizes larger than you, default: 0}
      in_reach: {type: bool, default: true}
      facing_away: {type: bool, default: true}
    let:
      possible: in_reach and facing_away
      attempt: check(bonus, agility, disadvantage=not hidden) if possible else none
    gives:
      damage: 0
      prone: false
      dying: false
      grabbed: false
      weapon_dropped: false
      attack_of_opportunity: false
      alerted: possible
    outcomes:
      no_opening:
        when: attempt is none
        text: They are out of reach or facing you, so you cannot try. Roll nothing.
      success:
        when: attempt.outcome == "success"
        text: >
          Every backstab that lands is a critical hit. Deal {{ critical_multiplier }} times your
          weapon's damage as {{ damage_type }} damage, and they fall [[prone|prone]].
        gives:
          damage: hit_damage(weapon, critical=true)
          prone: true
      critical_success:
        when: attempt.outcome == "critical_success"
        text: >
          The blow is lethal: they fall [[prone|prone]] and are [[dying|dying]]. If they are at least
          {{ too_large_to_kill }} larger than you, it is an ordinary success instead.
        gives:
          damage: 0 if sizes_larger < too_large_to_kill else hit_damage(weapon, critical=true)
          prone: true
          dying: sizes_larger < too_large_to_kill
      failure:
        when: attempt.outcome == "failure"
        text: You have hold of them, but they keep the blade away.
        gives: {grabbed: true}
      critical_failure:
        text: Your weapon clatters to the ground, and they get an attack of opportunity on you.
        gives: {weapon_dropped: true, attack_of_opportunity: true}
    chart:
      title: Backstab by skill
      over: bonus
      values: 0..10
      given: {weapon: Steel Pocket Knife, agility: 14, hidden: true}
    examples:
      - text: The sentry never hears you coming.
        given: {weapon: Steel Pocket Knife, bonus: 4, agility: 14, hidden: true}
        rolls: [10, 3]
        expect: {outcome: success, damage: 6, prone: true}
      - text: Out in the open, the lower die counts.
        given: {weapon: Steel Pocket Knife, bonus: 4, agility: 14, hidden: false}
        rolls: [18, 9]
        expect: {outcome: failure, grabbed: true, alerted: true}
      - text: Larger than you, but not large enough. A lethal blow needs no damage roll.
        given: {weapon: Steel Pocket Knife, bonus: 4, agility: 14, hidden: true, sizes_larger: 1}
        rolls: [20]
        expect: {outcome: critical_success, prone: true, dying: true}
      - text: Too large to kill outright.
        given: {weapon: Steel Pocket Knife, bonus: 4, agility: 14, hidden: true, sizes_larger: 2}
        rolls: [20, 4]
        expect: {outcome: critical_success, damage: 8, prone: true, dying: false}
      - given: {weapon: Steel Pocket Knife, bonus: 4, agility: 14, hidden: true}
        rolls: [1]
        expect: {outcome: critical_failure, weapon_dropped: true, attack_of_opportunity: true}
      - given: {weapon: Steel Pocket Knife, bonus: 4, agility: 14, hidden: true, in_reach: false}
        expect: {outcome: no_opening, alerted: false}
      - given: {weapon: Steel Pocket Knife, bonus: 4, agility: 14, hidden: true, facing_away: false}
        expect: {outcome: no_opening, alerted: false}
      - text: Without a hiding place, the lethal blow all but disappears.
        given: {weapon: Steel Pocket Knife, bonus: 4, agility: 14, hidden: false}
        odds: {success: 3/10, critical_success: 1/400, failure: 3/5, critical_failure: 39/400}

  throw:
    facts:
      skill: Marksmanship
      damage_type: That of the item, if any
      tag: Accuracy
      weapons: {type: list of weapons, title: Use with, value: [Knife, Dagger, Combat Knife]}
      also: Any small item
    text: |
      Pick a mark no bigger than {{ largest_throw_target }} by {{ largest_throw_target }} and make
      a {{ skill }} [[check|check]]. The GM sets the difficulty, weighing how small and far off the
      mark is, how heavy the item, and such things as wind and light.

      An easy throw carries {{ throw_per_strength }} for each point of your Strength score. If the
      mark is farther off, or the item has any weight, add your Strength modifier to the check.
    inputs:
      weapon: {type: optional variants, default: none}
      other_weight: {type: 0..20, title: Weight of another item, default: 0}
      bonus: {type: -5..15, title: Skill, signed: true}
      strength: 1..30
      modifier: {type: -5..10, title: Strength modifier, signed: true}
      distance: {type: 1..300, unit: foot, plural: feet}
      difficulty: 0..40
      mark: {type: number, title: Longest side of the mark, unit: foot, plural: feet, default: 1}
    let:
      weight: other_weight if weapon is none else weapon.weight
      strained: distance > strength * throw_per_strength or weight > 0
      total_bonus: bonus + modifier if strained else bonus
      attempt: check(total_bonus, difficulty) if mark <= largest_throw_target else none
    gives: {damage: 0, catch_difficulty: 0}
    outcomes:
      too_large:
        title: Mark Too Large
        when: attempt is none
        text: This is no test of accuracy. Pick a smaller mark, or let the GM rule on it.
      success:
        when: attempt.outcome == "success"
        text: >
          You hit the mark, and a weapon deals its damage. Anyone close by may react and try to
          catch the item, against the total of your check.
        gives:
          damage: 0 if weapon is none else hit_damage(weapon)
          catch_difficulty: attempt.total
      critical_success:
        when: attempt.outcome == "critical_success"
        text: A critical hit. As a success, but multiply any damage by {{ critical_multiplier }}.
        gives:
          damage: 0 if weapon is none else hit_damage(weapon, critical=true)
          catch_difficulty: attempt.total
      failure:
        when: attempt.outcome == "failure"
        text: The item sails past and harms nothing.
      critical_failure:
        text: >
          It slips from your fingers, or strikes something you wish it had not, like the friend
          standing beside the mark. The GM chooses.
    examples:
      - text: At the very end of an easy throw, Strength adds nothing.
        given: {weapon: Bone Knife, bonus: 2, strength: 14, modifier: 2, distance: 42, difficulty: 15}
        rolls: [11]
        expect: {outcome: failure}
      - text: A step farther back, it does.
        given: {weapon: Bone Knife, bonus: 2, strength: 14, modifier: 2, distance: 43, difficulty: 15}
        rolls: [11, 3]
        expect: {outcome: success, damage: 3, catch_difficulty: 15}
      - text: An iron blade has weight, so a weak arm tells at any distance.
        given: {weapon: Iron Knife, bonus: 2, strength: 8, modifier: -1, distance: 10, difficulty: 15}
        rolls: [13]
        expect: {outcome: failure}
      - given: {weapon: Bone Knife, bonus: 2, strength: 14, modifier: 2, distance: 20, difficulty: 15}
        rolls: [20, 4]
        expect: {outcome: critical_success, damage: 8, catch_difficulty: 22}
      - given: {weapon: Bone Knife, bonus: 2, strength: 14, modifier: 2, distance: 20, difficulty: 15}
        rolls: [1]
        expect: {outcome: critical_failure}
      - text: A heavy purse, tossed through the largest window that counts as a mark.
        given: {other_weight: 1, bonus: 2, strength: 14, modifier: 2, distance: 20, difficulty: 10, mark: 4}
        rolls: [6]
        expect: {outcome: success, damage: 0, catch_difficulty: 10}
      - given: {bonus: 2, strength: 14, modifier: 2, distance: 20, difficulty: 10, mark: 4.5}
        expect: {outcome: too_large}

terms:
  prone: You are down on the ground until you get back up.
  dying: You have taken lethal damage. The GM says how long your friends have to save you.
