dice:
  order: [tern, crab, heron, gull, seal]
decisions:
  challenge/seal: tern
  claim/heron: [d8, d9]
  claim/seal: [h9]
  claim/gull: [j7]
battles:
  - at: g3
    winner: {side: seal, points: 11}
    loser: {side: tern, points: 8}
  - at: c7
    winner: {side: heron, points: 14}
    loser: {side: crab, points: 7}
sources:
  order: machine
  challenge/seal: bot
  battle/g3/seal/tern: diced
  battle/c7/crab/heron: diced
  claim/heron: bot
  claim/seal: bot
  claim/gull: bot
