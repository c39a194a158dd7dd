text: |
  Lists. <!-- secret text -->
constants:
  bed: {value: 2, unit: coin <!-- secret unit -->, title: Bed <!-- secret title -->}
  motto: sharp <!-- secret constant -->
terms:
  rest: A night's sleep. <!-- secret term -->
tables:
  arms:
    page: _arm.md
    columns:
      name: text
      note: {type: optional text, footnote: Roughly. <!-- secret column note -->}
      boast: {formula: name + " of doom"}
    footnotes: [Used. <!-- secret table note -->]
    rows:
      - [Axe <!-- secret key -->, Heavy <!-- secret cell -->]
      - [Club, <!-- secret whole cell -->]
      - [Bow, "See [[rest]] <!-- secret linked cell -->"]
  gear:
    columns: {name: text, use: text}
    source: gear.csv
  guests:
    roll: d2
    rows:
      1: "A monk <!-- secret roll --> with {{ d6 }} <!-- secret after roll --> cats"
      2: A tinker <!-- secret result -->
rules:
  greet:
    text: Say hello. <!-- secret rule -->
    inputs: {loud: bool}
    result: '"Hail <!-- secret literal -->" if loud else "Hi"'
  haggle:
    outcomes:
      cheap: {when: d6 > 3, text: Half price. <!-- secret outcome -->}
      dear: Full price.
