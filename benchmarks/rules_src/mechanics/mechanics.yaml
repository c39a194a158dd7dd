rules:
  action:
    inputs: {add: 0..10}
    let:
      score: min(10, d6 + add)
      challenge: pool(2d10)
      beaten: count(score > die for die in challenge)
      match: challenge[0] == challenge[1]
    outcomes:
      strong_match: {when: beaten == 2 and match}
      strong: {when: beaten == 2}
      weak: {when: beaten == 1}
      miss_match: {when: match}
      miss: It goes wrong.
  dying:
    max_depth: 6
    inputs: {successes: 0..2, failures: 0..2}
    let:
      die: d20
      won: successes + (1 if die >= 10 else 0)
      lost: failures + (2 if die == 1 else 1 if die < 10 else 0)
    result: >
      "revived" if die == 20 else "stable" if won == 3 else "dead" if lost >= 3 else dying(won, lost)
  attack:
    inputs: {bonus: int, armor: int}
    let: {die: d20}
    result: 2d8 + 3 if die == 20 else d8 + 3 if die + bonus >= armor else 0
  duel:
    max_depth: 30
    inputs: {hero: 1..30, foe: 1..30}
    let:
      foe_left: foe - d8
      hero_left: hero - d8
    result: foe_left <= 0 or (hero_left > 0 and duel(hero_left, foe_left))
  duel_with_misses:
    max_depth: 100
    inputs: {hero: 1..30, foe: 1..30}
    let:
      foe_left: foe - (d8 if d20 >= 11 else 0)
      hero_left: hero - (d8 if d20 >= 11 else 0)
    result: foe_left <= 0 or (hero_left > 0 and duel_with_misses(hero_left, foe_left))
