title: Scars
text: >
  Roll here whenever you wake after being knocked unconscious. No [[rest|night's rest]] mends a scar.

tables:
  scars:
    roll: d6
    columns:
      name: {type: text, title: Scar}
      effect: text
    rows:
      1-3: [Ugly, It aches before rain]
      4: [Stiff fingers, You pick locks with disadvantage]
      5: [Limp, You are the slowest when the party runs]
      6: [Lost eye, You attack at range with disadvantage]
