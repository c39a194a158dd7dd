constants:
  average: {formula: "mean(d6!)"}
  lucky: {formula: "chance(d6! > 6)"}
  doubled: {formula: "average * 2"}
  spread: {formula: "mean(10d6!) - 42"}
  each: {formula: "[mean(arm.die) for arm in arms]"}
  twice_lucky: {formula: "chance(d4! > 8)"}
tables:
  luck: {roll: d6!, rows: {1-5: Little, 6-11: "About {{ average }}", 12+: Much}}
  raid: {inputs: {size: 1..3}, roll: 2d4! + size, rows: {3-7: Few, 8+: Many}}
  arms:
    columns: {name: text, die: dice, usual: {formula: "mean(die)"}}
    rows: [[Axe, d6!], [Bow, d4!]]
rules:
  hit: {inputs: {skill: 1..3}, result: "d6! + skill + average"}
