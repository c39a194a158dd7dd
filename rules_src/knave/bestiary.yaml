constants:
  hp_per_die: {value: 4, hidden: true}

records:
  blow:
    fields:
      name: text
      damage: dice
      effect: optional text

tables:
  monsters:
    source: bestiary/
    card: _monster.md
    filters: [kind, haunts, hd, morale]
    autolink: true
    always:
      - kind != "undead" or morale == 12
      - len(attacks) > 0
    columns:
      name: text
      kind: [beast, folk, undead, horror]
      haunts: list of [crypts, caves, ruins, wilds]
      hd: {type: 1..10, title: HD}
      hp: {title: HP, formula: hp_per_die * hd}
      armor: 11..19
      bonus: {formula: hd, signed: true, roll: action_die + bonus}
      morale: {type: 2..12, roll: morale(rating=morale)}
      attacks: list of blow

patterns:
  printed_average:
    match: "{printed} ({dice})"
    inputs: {printed: int, dice: dice}
    always: ["printed == floor(mean(dice))"]
  to_hit:
    match: "{bonus} to hit"
    inputs: {bonus: int}
    roll: action_die + bonus
