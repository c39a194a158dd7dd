constants:
  first_level: {value: 1, hidden: true}
  xp_per_level: {value: 1000, unit: XP, hidden: true}
  career_length: {value: 10, unit: level, plural: levels, hidden: true}
  consolation_hp: {value: 1, unit: HP, hidden: true}
  abilities_raised: {value: 3, hidden: true}
  ability_step: {value: 1, unit: point, plural: points, hidden: true}
  max_bonus: {value: 10, signed: true, hidden: true}
  max_defense: {formula: max_bonus + defense_base, hidden: true}
  # The knave in "The unlucky tie".
  example_level: {value: 2, hidden: true}
  example_max: {value: 8, unit: HP, hidden: true}

tables:
  xp_awards:
    title: XP awards
    text: The referee judges each deed by its risk, with these figures as a guide.
    columns:
      risk: text
      xp: {type: int, title: Award, unit: XP}
      deed: {type: text, title: Such as}
    rows:
      - [Low, 50, Mapping an empty crypt]
      - [Moderate, 100, Robbing a guarded one]
      - [High, 200, Robbing one whose owner is awake]

rules:
  level_for_xp:
    title: Your level
    text: You start at level {{ first_level }}, and gain a level for every full {{ xp_per_level }}.
    inputs:
      xp: {type: 0.., title: Experience, unit: XP}
    result: first_level + xp // xp_per_level
    examples:
      - text: So close.
        given: {xp: 999}
        expect: 1
      - text: Time to reroll your HP.
        given: {xp: 1000}
        expect: 2
      - given: {xp: 0}
        expect: 1
      - given: {xp: 4500}
        expect: 5

  level_up:
    title: New maximum HP
    text: >
      When you gain a level, roll a {{ hit_die }} for every level you now have. The total is your new
      maximum HP. If it is lower than your old maximum, add {{ consolation_hp }} to the old maximum
      instead.
    inputs:
      level: {type: 2..10, title: New level}
      old_max: {type: 1..80, title: Old maximum, unit: HP}
    let:
      rolled: (level)d8
    result: old_max + consolation_hp if rolled < old_max else rolled
    always:
      - result >= old_max
    chart:
      title: Chance of gaining HP, by old maximum
      over: old_max
      values: 1..8
      given: {level: 2}
      of: result > old_max
    examples:
      - text: A low roll still gains you something.
        given: {level: 2, old_max: 8}
        rolls: [3, 4]
        expect: 9
      - text: Rolling exactly your old maximum gains you nothing.
        given: {level: 2, old_max: 8}
        rolls: [4, 4]
        expect: 8
      - given: {level: 2, old_max: 8}
        rolls: [4, 5]
        expect: 9
      - given: {level: 3, old_max: 9}
        rolls: [8, 2, 5]
        expect: 15
      - given: {level: 2, old_max: 8}
        odds: {8: 7/64, 9: 29/64}

  raise_abilities:
    title: Raising abilities
    text: >
      With each level, choose {{ abilities_raised }} different abilities and raise each by
      {{ ability_step }}, in both bonus and defense. Nothing goes past a bonus of {{ max_bonus }},
      which is a defense of {{ max_defense }}.
    inputs:
      chosen: list of abilities
      bonuses: {type: list of 0..10, title: Their bonuses}
    let:
      different: count(ability in chosen for ability in abilities)
      allowed: different == len(chosen) == len(bonuses) == abilities_raised
    gives:
      new_bonuses: "[min(max_bonus, b + ability_step) if allowed else b for b in bonuses]"
      new_defenses: "[b + defense_base for b in new_bonuses]"
    outcomes:
      raised:
        when: allowed
        text: Each goes up, unless it is already at the cap.
      choose_again:
        text: You named an ability twice, or too many, or too few. Nothing changes yet.
    examples:
      - text: More Constitution also means another item slot.
        given: {chosen: [Strength, Constitution, Wisdom], bonuses: [2, 1, 4]}
        expect: {outcome: raised, new_bonuses: [3, 2, 5], new_defenses: [13, 12, 15]}
      - text: A point spent at the cap is wasted.
        given: {chosen: [Strength, Dexterity, Charisma], bonuses: [10, 9, 3]}
        expect: {outcome: raised, new_bonuses: [10, 10, 4], new_defenses: [20, 20, 14]}
      - given: {chosen: [Strength, Strength, Wisdom], bonuses: [2, 2, 4]}
        expect: {outcome: choose_again, new_bonuses: [2, 2, 4]}
      - given: {chosen: [Strength, Wisdom], bonuses: [2, 4]}
        expect: {outcome: choose_again}
      - given: {chosen: [Strength, Dexterity, Wisdom, Charisma], bonuses: [2, 1, 4, 1]}
        expect: {outcome: choose_again}
