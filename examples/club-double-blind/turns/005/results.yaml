dice:
  courier/heron/stag/letter-4/maplehurst: 1
  meeting/appleby: [wolf, boar, stag]
battles:
  - at: appleby
    result: victory
    winner: {side: wolf, lost: 1}
    loser: {side: stag, lost: 3}
sources:
  courier/heron/stag/letter-4/maplehurst: machine
  meeting/appleby: machine
  battle/appleby/stag/wolf: diced
