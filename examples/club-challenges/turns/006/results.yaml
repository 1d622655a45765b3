dice:
  order: [tern, seal, heron, crab, gull]
decisions:
  challenge/seal: gull
  challenge/tern: heron
  claim/heron: [highford, e7]
  claim/seal: [f10]
  claim/crab: [f5]
battles:
  - at: i6
    winner: {side: seal, points: 12}
    loser: {side: gull, points: 10}
  - at: c6
    winner: {side: heron, points: 19}
    loser: {side: tern, points: 8}
sources:
  order: machine
  challenge/seal: bot
  challenge/tern: bot
  battle/i6/gull/seal: diced
  battle/c6/heron/tern: diced
  claim/heron: bot
  claim/seal: bot
  claim/crab: bot
