tables:
  reactions:
    roll: 2d6
    columns:
      result: {type: text, title: Reaction}
      hint: {type: text, title: They might}
    rows:
      2: [Hostile, "Attack, or raise the alarm"]
      3-5: [Unfriendly, "Warn you off, or demand a toll"]
      6-8: [Unsure, Wait to see what you do]
      9-11: [Talkative, Trade news and gossip]
      12: [Helpful, Show you the way]
