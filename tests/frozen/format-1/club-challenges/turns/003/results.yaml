dice:
  order: [wolf, boar, eagle]
battles:
  - at: c3
    winner: {side: wolf, points: 12}
    loser: {side: boar, points: 10}
decisions:
  claim/eagle: [g3]
  claim/wolf: [b6]
sources:
  order: machine
  battle/c3/boar/wolf: diced
  claim/eagle: bot
  claim/wolf: bot
