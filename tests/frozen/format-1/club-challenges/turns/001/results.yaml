dice:
  order: [boar, eagle, wolf]
decisions:
  challenge/boar: wolf
  claim/boar: [d2, e2, f2]
  claim/eagle: [g4]
battles:
  - at: blackwick
    winner: {side: boar, points: 23}
    loser: {side: wolf, points: 11}
sources:
  order: machine
  challenge/boar: bot
  battle/blackwick/boar/wolf: diced
  claim/boar: bot
  claim/eagle: bot
