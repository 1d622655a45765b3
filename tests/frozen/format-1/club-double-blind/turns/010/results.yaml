dice:
  courier/stag/heron/letter-9/appleby: 1
  courier/stag/heron/letter-9/evenley: 3
  courier/stag/heron/report-9/appleby: 1
  courier/stag/heron/report-9/evenley: 4
  swap/appleby/chalden: [appleby, chalden]
battles:
  - at: appleby
    result: draw
    winner: {side: stag, lost: 1}
    loser: {side: wolf, lost: 3}
sources:
  courier/stag/heron/letter-9/appleby: machine
  courier/stag/heron/letter-9/evenley: machine
  courier/stag/heron/report-9/appleby: machine
  courier/stag/heron/report-9/evenley: machine
  swap/appleby/chalden: machine
  battle/appleby/stag/wolf: diced
