title: Traits
text: >
  Traits change no rolls. They give the table something to remember you by. Roll separately for
  each column, or pick whatever makes you grin.

tables:
  looks:
    roll: d20
    chances: false
    each_column: true
    columns: {physique: text, face: text, skin: text, hair: text}
    rows:
      1: [Athletic, Bloated, Battle scars, Bald]
      2: [Brawny, Blunt, Birthmark, Braided]
      3: [Corpulent, Bony, Burn scar, Bristly]
      4: [Delicate, Chiseled, Dark, Cropped]
      5: [Gaunt, Delicate, Makeup, Curly]
      6: [Hulking, Elongated, Oily, Disheveled]
      7: [Lanky, Patrician, Pale, Dreadlocks]
      8: [Ripped, Pinched, Perfect, Filthy]
      9: [Rugged, Hawkish, Pierced, Frizzy]
      10: [Scrawny, Broken, Pockmarked, Greased]
      11: [Short, Impish, Reeking, Limp]
      12: [Sinewy, Narrow, Tattooed, Long]
      13: [Slender, Ratlike, Rosy, Luxurious]
      14: [Flabby, Round, Rough, Mohawk]
      15: [Statuesque, Sunken, Sallow, Oily]
      16: [Stout, Sharp, Sunburned, Ponytail]
      17: [Tiny, Soft, Tanned, Silky]
      18: [Towering, Square, War paint, Topknot]
      19: [Willowy, Wide, Weathered, Wavy]
      20: [Wiry, Wolfish, Whip scar, Wispy]

  manner:
    roll: d20
    chances: false
    each_column: true
    columns: {clothing: text, speech: text, virtue: text, vice: text}
    rows:
      1: [Antique, Blunt, Ambitious, Aggressive]
      2: [Bloody, Booming, Cautious, Arrogant]
      3: [Ceremonial, Breathy, Courageous, Bitter]
      4: [Decorated, Cryptic, Courteous, Cowardly]
      5: [Eccentric, Drawling, Curious, Cruel]
      6: [Elegant, Droning, Disciplined, Deceitful]
      7: [Fashionable, Flowery, Focused, Flippant]
      8: [Filthy, Formal, Generous, Gluttonous]
      9: [Flamboyant, Gravelly, Gregarious, Greedy]
      10: [Stained, Hoarse, Honest, Irascible]
      11: [Foreign, Mumbling, Honorable, Lazy]
      12: [Frayed, Precise, Humble, Nervous]
      13: [Frumpy, Quaint, Idealistic, Prejudiced]
      14: [Livery, Rambling, Just, Reckless]
      15: [Oversized, Rapid-fire, Loyal, Rude]
      16: [Patched, Dialect, Merciful, Suspicious]
      17: [Perfumed, Slow, Righteous, Vain]
      18: [Rancid, Squeaky, Serene, Vengeful]
      19: [Torn, Stuttering, Stoic, Wasteful]
      20: [Undersized, Whispery, Tolerant, Whiny]

  past:
    roll: d20
    chances: false
    each_column: true
    columns: {background: text, misfortune: text}
    rows:
      1: [Alchemist, Abandoned]
      2: [Beggar, Addicted]
      3: [Butcher, Blackmailed]
      4: [Burglar, Condemned]
      5: [Charlatan, Cursed]
      6: [Cleric, Defrauded]
      7: [Cook, Demoted]
      8: [Cultist, Discredited]
      9: [Gambler, Disowned]
      10: [Herbalist, Exiled]
      11: [Magician, Framed]
      12: [Mariner, Haunted]
      13: [Mercenary, Kidnapped]
      14: [Merchant, Mutilated]
      15: [Outlaw, Poor]
      16: [Performer, Pursued]
      17: [Pickpocket, Rejected]
      18: [Smuggler, Replaced]
      19: [Student, Robbed]
      20: [Tracker, Suspected]

  alignment:
    roll: d20
    columns: {side: text}
    rows:
      1-5: Law
      6-15: Neutrality
      16-20: Chaos
