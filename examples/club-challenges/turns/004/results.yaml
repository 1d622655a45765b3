dice:
  order: [tern, gull, heron, crab, seal]
decisions:
  challenge/crab: seal
  challenge/gull: heron
  claim/crab: [c5, d5, d2]
  claim/tern: [e2]
  claim/heron: [b6]
battles:
  - at: g9
    winner: {side: crab, points: 19}
    loser: {side: seal, points: 6}
  - at: d7
    winner: {side: heron, points: 11}
    loser: {side: gull, points: 10}
sources:
  order: machine
  challenge/crab: bot
  challenge/gull: bot
  battle/g9/crab/seal: diced
  battle/d7/gull/heron: diced
  claim/crab: bot
  claim/tern: bot
  claim/heron: bot
