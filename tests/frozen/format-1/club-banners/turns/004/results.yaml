dice:
  rough/larkfield/wynmoor/eagle-2: 2
battles:
  - at: kingswold
    result: victory
    winner: {side: eagle}
    loser: {side: boar}
sources:
  rough/larkfield/wynmoor/eagle-2: machine
  battle/kingswold/boar/eagle: diced
