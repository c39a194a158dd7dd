constants:
  hit_die: {value: d8, hidden: true}
  ability_dice: {value: 3d6, hidden: true}
  defense_base: {value: 10, hidden: true}
  starting_rations: {value: 2, unit: ration, plural: rations, hidden: true}
  dungeoneering_rolls: {value: 2, hidden: true}

patterns:
  lowest_die:
    match: "{dice}. The lowest die"
    inputs: {dice: dice}
    roll: min(pool(dice))

rules:
  roll_ability:
    title: Rolling an ability
    text: >
      Roll {{ ability_dice }}. The **lowest** die is your bonus, and your defense is that bonus
      plus {{ defense_base }}. Expect little: {{ chance(roll_ability().bonus <= 2) }} of abilities
      start with one of the two worst bonuses.
    let:
      worst: min(pool(ability_dice))
    gives:
      bonus: worst
      defense: worst + defense_base
    examples:
      - text: Good dice are no help while a bad one is on the table.
        rolls: [6, 2, 5]
        expect: {bonus: 2, defense: 12}
      - text: The best that a new knave can hope for.
        rolls: [6, 6, 6]
        expect: {bonus: 6, defense: 16}
      - text: And the worst.
        rolls: [1, 4, 4]
        expect: {bonus: 1, defense: 11}

  item_slots:
    title: Item slots
    text: >
      You have as many item slots as your Constitution defense. Most things take
      {{ usual_slots }}; heavy [[equipment|weapons and armor]] take more.
    inputs:
      con: {type: 0..10, title: Constitution bonus, signed: true}
    result: con + defense_base
    examples:
      - text: The frailest new knave.
        given: {con: 1}
        expect: 11
      - text: A veteran who can grow no tougher.
        given: {con: 10}
        expect: 20

tables:
  abilities:
    columns:
      name: {type: text, title: Ability}
      use: {type: text, title: Use it to}
    rows:
      - [Strength, "Attack in melee, force doors, lift what has fallen on you"]
      - [Dexterity, "Climb, sneak, keep your footing, get out of the way"]
      - [Constitution, "Shrug off poison and cold, [[healing|heal]], carry more"]
      - [Intelligence, "Recall lore, tinker, pick pockets, resist magic"]
      - [Wisdom, "Attack at range, notice things, find the way"]
      - [Charisma, "Persuade, lie, threaten, [[can_hire|keep hirelings]]"]

  starting_armor:
    title: Starting armor
    roll: d20
    columns:
      armor: text
      worn: {type: optional armor, hidden: true}
    rows:
      1-3: No armor
      4-14: ["[[armor#Gambeson|Gambeson]]", Gambeson]
      15-19: ["[[armor#Brigandine|Brigandine]]", Brigandine]
      20: ["[[armor#Chain|Chain]]", Chain]

  starting_extras:
    title: Starting helmet and shield
    roll: d20
    columns:
      result: text
      pieces: {type: list of extras, hidden: true}
    rows:
      1-13: [Neither, []]
      14-16: [Helmet, [Helmet]]
      17-19: [Shield, [Shield]]
      20: [Helmet and shield, [Helmet, Shield]]

  starting_pack:
    title: Starting pack
    text: Roll {{ dungeoneering_rolls }} times for dungeoneering gear, and once on each other column.
    roll: d20
    chances: false
    each_column: true
    columns:
      dungeoneering: text
      tool: text
      oddment: text
    rows:
      1: [Rope (50 ft), Air bladder, Incense]
      2: [Pulleys, Bear trap, Sponge]
      3: [Candles (5), Shovel, Lens]
      4: [Chain (10 ft), Bellows, Perfume]
      5: [Chalk (10), Grease, Horn]
      6: [Crowbar, Saw, Bottle]
      7: [Tinderbox, Bucket, Soap]
      8: [Grappling hook, Caltrops, Spyglass]
      9: [Hammer, Chisel, Tar pot]
      10: [Waterskin, Drill, Twine]
      11: [Lantern, Fishing rod, Fake jewels]
      12: [Lamp oil, Marbles, Blank book]
      13: [Padlock, Glue, Card deck]
      14: [Manacles, Pick, Dice set]
      15: [Mirror, Hourglass, Cookpots]
      16: [Pole (10 ft), Net, Face paint]
      17: [Sack, Tongs, Whistle]
      18: [Tent, Lockpicks, Instrument]
      19: [Spikes (5), Metal file, Quill and ink]
      20: [Torches (5), Nails, Small bell]
