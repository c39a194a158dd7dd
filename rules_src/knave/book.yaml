title: Knave
description: A classless game of tomb robbers, in which you are what you carry.
credit: An unofficial sample, adapted from [Knave](https://www.drivethrurpg.com/product/250888/Knave) by Ben Milton.
license: "[CC BY 4.0](https://creativecommons.org/licenses/by/4.0/)"
colors: {primary: "#1f3d3a", accent: "#1c5f58"}
nav:
  - Your Knave: [characters, new_knave, traits, equipment, gear]
  - Playing: [saves, combat, survival, healing, reactions, advancement]
  - bestiary
