dice:
  order: [crab, tern, heron, gull, seal]
decisions:
  challenge/gull: crab
  challenge/seal: heron
  claim/gull: [j5, i6]
  claim/seal: [g9]
  claim/heron: [d7]
  claim/tern: [h3]
battles:
  - at: d4
    winner: {side: gull, points: 6}
    loser: {side: crab, points: 1}
  - at: c7
    winner: {side: heron, points: 0}
    loser: {side: seal, points: 0}
sources:
  order: machine
  challenge/gull: bot
  challenge/seal: bot
  battle/d4/crab/gull: diced
  battle/c7/heron/seal: diced
  claim/gull: bot
  claim/seal: bot
  claim/heron: bot
  claim/tern: bot
