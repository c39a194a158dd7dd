constants:
  healing_die: {value: d8, hidden: true}

rules:
  rest:
    title: A night's rest
    text: |
      After a meal and a full night's sleep, regain {{ healing_die }} HP plus your Constitution
      bonus, up to your maximum. Camp without a meal and you wake as hurt as you lay down.

      A **safe haven** is an inn, a friend's house, or anywhere else that nobody has to keep watch.
      A night there restores all your HP, and this book assumes that somebody finds you supper.
    inputs:
      hp: {type: 0..80, title: HP}
      max_hp: {type: 1..80, title: Maximum HP}
      con: {type: 0..10, title: Constitution bonus, signed: true}
      meal: bool
      safe_haven: bool
    requires:
      - that: hp <= max_hp
        text: Your HP cannot be above your maximum.
    result: max_hp if safe_haven else min(max_hp, hp + healing_die + con) if meal else hp
    examples:
      - text: Supper by the fire, and a quiet night.
        given: {hp: 1, max_hp: 12, con: 2, meal: true, safe_haven: false}
        rolls: [5]
        expect: 8
      - text: The same camp with an empty food sack.
        given: {hp: 1, max_hp: 12, con: 2, meal: false, safe_haven: false}
        expect: 1
      - text: Healing stops at your maximum.
        given: {hp: 9, max_hp: 12, con: 2, meal: true, safe_haven: false}
        rolls: [8]
        expect: 12
      - text: A haven needs no roll.
        given: {hp: 1, max_hp: 12, con: 2, meal: true, safe_haven: true}
        expect: 12
      - text: Nor any ration of your own.
        given: {hp: 0, max_hp: 12, con: 2, meal: false, safe_haven: true}
        expect: 12
