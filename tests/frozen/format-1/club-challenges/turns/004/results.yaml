dice:
  order: [eagle, wolf, boar]
decisions:
  challenge/eagle: wolf
  claim/wolf: [b5]
  claim/eagle: [f4]
  claim/boar: [d3]
battles:
  - at: b6
    winner: {side: wolf, points: 4}
    loser: {side: eagle, points: 4}
sources:
  order: machine
  challenge/eagle: bot
  battle/b6/eagle/wolf: diced
  claim/wolf: bot
  claim/eagle: bot
  claim/boar: bot
