dice:
  order: [heron, crab, seal, gull, tern]
decisions:
  challenge/seal: tern
  challenge/gull: heron
  claim/seal: [h10, f8, g8]
  claim/gull: [i4]
  claim/crab: [f4]
  claim/heron: [e9]
battles:
  - at: f3
    winner: {side: seal, points: 18}
    loser: {side: tern, points: 7}
  - at: highford
    winner: {side: gull, points: 7}
    loser: {side: heron, points: 7}
sources:
  order: machine
  challenge/seal: bot
  challenge/gull: bot
  battle/f3/seal/tern: diced
  battle/highford/gull/heron: diced
  claim/seal: bot
  claim/gull: bot
  claim/crab: bot
  claim/heron: bot
