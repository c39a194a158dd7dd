# Each of these ids is Knave's, so each change is shown where Knave shows the original.
constants:
  save_target: 16
  healing_die: d6

tables:
  initiative:
    roll: d6
    columns:
      first: {type: text, title: Who goes first}
    rows:
      1-4: Your enemies
      5-6: You and your allies

  armor:
    amend:
      add: [[Bone Lamellar, 13, 3, 2, 150]]
      change: {Chain: {price: 2000}}
      remove: [Full Plate]
