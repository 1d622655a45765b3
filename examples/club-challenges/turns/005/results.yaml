dice:
  order: [gull, seal, crab, tern, heron]
decisions:
  challenge/seal: tern
  claim/crab: [e3, e5]
  claim/heron: [c6]
  claim/tern: [f3]
battles:
  - at: g3
    winner: {side: tern, points: 7}
    loser: {side: seal, points: 3}
  - at: d4
    winner: {side: crab, points: 16}
    loser: {side: gull, points: 9}
sources:
  order: machine
  challenge/seal: bot
  battle/g3/seal/tern: diced
  battle/d4/crab/gull: diced
  claim/crab: bot
  claim/heron: bot
  claim/tern: bot
