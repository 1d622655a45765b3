dice:
  meeting/birkencombe: [heron, wolf, boar]
battles:
  - at: birkencombe
    result: victory
    winner: {side: wolf, lost: 0}
    loser: {side: heron, lost: 4}
sources:
  meeting/birkencombe: machine
  battle/birkencombe/heron/wolf: diced
