constants:
  daily_rations: {value: 1, unit: ration, plural: rations, hidden: true}
  morale_dice: {value: 2d6, hidden: true}
  breaking_point: {value: 50, unit: "%", hidden: true}

tables:
  lights:
    title: Light sources
    columns:
      name: {type: text, title: Light}
      burns: {type: int, title: Burns for, unit: hour, plural: hours}
      price: {type: int, unit: cp}
    rows:
      - [Torch, 1, 1]
      - [Candle, 4, 1]
      - [Lamp oil, 4, 5]
    footnotes:
      - Oil is sold by the flask, and needs a [[lighting#Lantern|lantern]].

rules:
  trip_supplies:
    title: Supplies for a trip
    text: >
      Pack enough light for every hour in the dark, rounding up, and {{ daily_rations }} a day for
      every mouth, hirelings included. A ration costs {{ ration_price }}. Remember the way back.
    inputs:
      party: 1..12
      days: 1..14
      light: lights
      hours: {type: 0..24, title: Time in the dark, unit: hour, plural: hours}
    let:
      burned: ceil(hours / light.burns)
      eaten: party * days * daily_rations
    gives:
      lights: burned
      rations: eaten
      coppers: burned * light.price + eaten * ration_price
    examples:
      - text: A short delve by torchlight.
        given: {party: 4, days: 2, light: Torch, hours: 8}
        expect: {lights: 8, rations: 8, coppers: 48}
      - text: Oil costs more, but leaves room for treasure.
        given: {party: 4, days: 2, light: Lamp oil, hours: 8}
        expect: {lights: 2, rations: 8, coppers: 50}
      - text: The smallest overrun needs another whole candle.
        given: {party: 1, days: 1, light: Candle, hours: 5}
        expect: {lights: 2, rations: 1, coppers: 7}
      - text: A journey by daylight.
        given: {party: 3, days: 7, light: Torch, hours: 0}
        expect: {lights: 0, rations: 21, coppers: 105}

  can_hire:
    title: Can you hire another?
    text: Yes, as long as you have fewer hirelings than your Charisma bonus.
    inputs:
      charisma: {type: 0..10, title: Charisma bonus, signed: true}
      hirelings: 0..10
    result: hirelings < charisma
    examples:
      - text: There is room for a porter beside the torchbearer.
        given: {charisma: 2, hirelings: 1}
        expect: true
      - text: Now you have as many as will follow you.
        given: {charisma: 2, hirelings: 2}
        expect: false

  hireling_trigger:
    title: When hirelings waver
    text: >
      A hireling [[morale|rolls morale]] when wages are missed, when the danger goes far beyond
      what they signed up for, or when their employer is killed.
    inputs:
      unpaid: {type: bool, default: false}
      extraordinary_danger: {type: bool, default: false}
      employer_dead: {type: bool, default: false}
    gives:
      roll_morale: unpaid or extraordinary_danger or employer_dead
    examples:
      - text: You promise to pay double tomorrow.
        given: {unpaid: true}
        expect: {roll_morale: true}
      - text: Damp, rats and wages on time are all part of the job.
        given: {unpaid: false}
        expect: {roll_morale: false}
      - given: {extraordinary_danger: true}
        expect: {roll_morale: true}
      - given: {employer_dead: true}
        expect: {roll_morale: true}

  monster_trigger:
    title: When monsters waver
    text: >
      A group [[morale|rolls morale]] when its leader falls, or when it has lost
      {{ breaking_point }} of its number. A lone creature rolls when it has lost
      {{ breaking_point }} of its HP.
    inputs:
      number: {type: 1.., title: Monsters}
      fallen: {type: 0.., default: 0}
      leader_fallen: {type: bool, default: false}
      hp: {type: 0.., title: HP, default: 1}
      max_hp: {type: 1.., title: Maximum HP, default: 1}
    let:
      lost: 1 - hp / max_hp if number == 1 else fallen / number
    gives:
      roll_morale: leader_fallen or 100 * lost >= breaking_point
    examples:
      - text: The goblins look around and count.
        given: {number: 6, fallen: 3}
        expect: {roll_morale: true}
      - text: The ogre is hurt, but not quite enough.
        given: {number: 1, hp: 10, max_hp: 18}
        expect: {roll_morale: false}
      - given: {number: 1, hp: 9, max_hp: 18}
        expect: {roll_morale: true}
      - given: {number: 6, fallen: 2}
        expect: {roll_morale: false}
      - given: {number: 6, fallen: 1, leader_fallen: true}
        expect: {roll_morale: true}

  morale:
    title: Rolling morale
    text: >
      The referee gives every hireling and monster a morale rating, higher for the braver, and rolls
      {{ morale_dice }} against it. Your own knave never rolls: running away is your decision.
    inputs:
      rating: 2..12
    outcomes:
      breaks:
        when: morale_dice > rating
        text: The roll is over the rating. They flee, or ask for terms.
      holds:
        text: The roll is no higher than the rating. They stay, for now.
    chart: {title: Morale by rating, over: rating}
    examples:
      - text: On a tie, their nerve holds.
        given: {rating: 7}
        rolls: [3, 4]
        expect: {outcome: holds}
      - text: Any higher and they are gone.
        given: {rating: 7}
        rolls: [4, 4]
        expect: {outcome: breaks}
      - given: {rating: 7}
        odds: {breaks: 5/12, holds: 7/12}
      - text: Some things know no fear.
        given: {rating: 12}
        odds: {holds: 1}
