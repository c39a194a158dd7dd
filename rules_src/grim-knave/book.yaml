title: Grim Knave
description: A small hack of Knave, with harder saves, slower healing and lasting scars.
extends: knave@1.0.0
credit: The changes are a sample of a hack, written for Rulepress.
colors: {primary: "#3a2530", accent: "#8a2f45"}
nav:
  - Your Knave: [characters, traits, equipment, gear]
  - Playing: [saves, combat, survival, healing, scars, reactions, advancement]
