dice:
  courier/heron/stag/letter-8/drayhurst: 3
  courier/stag/heron/report-8/drayhurst: 4
  courier/stag/heron/report-8/langden: 4
  swap/appleby/chalden: [chalden, appleby]
battles:
  - at: chalden
    result: victory
    winner: {side: stag, lost: 1}
    loser: {side: wolf, lost: 3}
sources:
  courier/heron/stag/letter-8/drayhurst: machine
  courier/stag/heron/report-8/drayhurst: machine
  courier/stag/heron/report-8/langden: machine
  swap/appleby/chalden: machine
  battle/chalden/stag/wolf: diced
