title: A Knave in One Tap
text: >
  This follows [[characters|the usual steps]]. Lock what you like, and roll the rest again. Your
  weapon is yours to choose, and so are your traits.

rules:
  make_knave:
    title: Roll up a knave
    card: _knave.md
    inputs:
      name: optional text
    gives:
      strength: roll_ability()
      dexterity: roll_ability()
      constitution: roll_ability()
      intelligence: roll_ability()
      wisdom: roll_ability()
      charisma: roll_ability()
      hit_points: hit_die
      weapon: pick(weapons)
      body_armor: starting_armor().worn
      extra_armor: starting_extras().pieces
      dungeoneering_gear: "[starting_pack().dungeoneering for each in range(dungeoneering_rolls)]"
      tool: starting_pack().tool
      oddment: starting_pack().oddment
      physique: looks().physique
      face: looks().face
      skin: looks().skin
      hair: looks().hair
      clothes: manner().clothing
      speech: manner().speech
      virtue: manner().virtue
      vice: manner().vice
      background: past().background
      misfortune: past().misfortune
      side: alignment().side
      defense: >
        armor_defense(body_armor, extras["Helmet"] in extra_armor, extras["Shield"] in extra_armor)
      slots: item_slots(constitution.bonus)
      slots_used: > # the last 2 are the tool and the oddment
        weapon.slots + (0 if body_armor is none else body_armor.slots)
        + sum(piece.slots for piece in extra_armor)
        + usual_slots * (starting_rations + dungeoneering_rolls + 2)
    examples:
      - text: A frail knave in chain, helmet and shield must leave three things behind.
        rolls: [6, 2, 5,  3, 3, 4,  1, 4, 4,  6, 6, 6,  5, 4, 6,  2, 2, 1,
                7, 11, 20, 20,  1, 20, 2, 8,  7, 9, 1, 20, 16, 4, 10, 9, 4, 12, 16]
        expect: {hit_points: 7, defense: 16, slots: 11, slots_used: 14}
