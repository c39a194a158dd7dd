tables:
  ranks:
    columns: {rank: int}
    rows: [[2], [3], [4], [5], [6], [7], [8], [9], [10], [11], [12], [13], [14]]
  suits:
    columns: {suit: text}
    rows: [[clubs], [diamonds], [hearts], [spades]]
  cards:
    deck: true
    from: {number: ranks, kind: suits}
    columns:
      name: {formula: text(number) + " of " + text(kind)}
      rank: {formula: number.rank}
