title: Gear & Provisions
text: >
  Prices are in copper pieces (cp), and each thing here takes {{ usual_slots }}. Before you spend it
  all on a spyglass, work out the [[trip_supplies|supplies for your trip]].

constants:
  usual_slots: {value: 1, unit: slot, plural: slots, hidden: true}
  ration_price: {value: 5, unit: cp, hidden: true}

tables:
  lighting:
    text: For torches, candles and oil, see [[lights]].
    columns:
      name: {type: text, title: Item}
      price: {type: int, unit: cp}
    rows:
      - [Lantern, 30]
      - [Tinderbox, 10]

  tools:
    title: Tools and sundries
    columns:
      name: {type: text, title: Item}
      price: {type: int, unit: cp}
    source: tools.csv

  food:
    text: A [[trip_supplies|travel ration]] costs {{ ration_price }}. The rest is for the cookpot.
    columns:
      name: {type: text, title: Item}
      price: {type: int, unit: cp}
    source: food.csv

  clothing:
    columns:
      name: {type: text, title: Outfit}
      price: {type: int, unit: cp}
    rows:
      - [Poor, 10]
      - [Standard, 50]
      - [Winter, 100]
      - [Noble, 3000]
      - [Furs, 5000]
