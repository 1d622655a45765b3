dice:
  courier/heron/stag/letter-10/evenley: 5
  courier/heron/stag/letter-10/appleby: 5
  courier/stag/heron/report-10/birkencombe: 5
  swap/appleby/chalden: [appleby, chalden]
battles:
  - at: appleby
    result: victory
    winner: {side: stag, lost: 0}
    loser: {side: wolf, lost: 3}
sources:
  courier/heron/stag/letter-10/evenley: machine
  courier/heron/stag/letter-10/appleby: machine
  courier/stag/heron/report-10/birkencombe: machine
  swap/appleby/chalden: machine
  battle/appleby/stag/wolf: diced
