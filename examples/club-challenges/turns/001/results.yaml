dice:
  order: [gull, crab, seal, heron, tern]
decisions:
  challenge/gull: tern
  challenge/crab: seal
  claim/tern: [f2, h2, g3]
  claim/crab: [d3, d4]
  claim/heron: [c7]
battles:
  - at: eastham
    winner: {side: tern, points: 18}
    loser: {side: gull, points: 6}
  - at: blackwick
    winner: {side: crab, points: 8}
    loser: {side: seal, points: 1}
sources:
  order: machine
  challenge/gull: bot
  challenge/crab: bot
  battle/eastham/gull/tern: diced
  battle/blackwick/crab/seal: diced
  claim/tern: bot
  claim/crab: bot
  claim/heron: bot
