title: Armory
description: Short blades, what they are made of, and what you can do with one in a fight.
credit: An unofficial sample, with figures from the Knife page of the NewEra RPG rulebook.
license: The words are this sample's own. No open license is known for NewEra.
nav:
  - weapons
  - materials
  - actions
  - checks
  - assumptions
  - playtest
