battles:
  - at: g4
    winner: {side: wolf, points: 8}
    loser: {side: eagle, points: 4}
decisions:
  claim/wolf: [c7]
  claim/boar: [c3]
sources:
  battle/g4/eagle/wolf: diced
  claim/wolf: bot
  claim/boar: bot
