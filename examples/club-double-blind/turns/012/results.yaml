dice:
  courier/stag/heron/letter-11/birkencombe: 2
  courier/stag/heron/report-11/birkencombe: 5
battles:
  - at: hazelworth
    result: victory
    winner: {side: stag, lost: 1}
    loser: {side: wolf, lost: 2}
sources:
  courier/stag/heron/letter-11/birkencombe: machine
  courier/stag/heron/report-11/birkencombe: machine
  battle/hazelworth/stag/wolf: diced
