title: Travel
text: Each day on the road starts with a look at the sky.

tables:
  weather:
    roll: 2d6
    rows:
      2-4: "Storm for {{ d4 }} hours"
      5-9: Overcast
      10-12: Clear
