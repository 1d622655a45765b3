dice:
  rough/larkfield/wynmoor/eagle-2: 2
  rough/oakshaw/norholt/wolf-2: 2
battles:
  - at: ashmere
    result: victory
    winner: {side: boar}
    loser: {side: eagle}
sources:
  rough/larkfield/wynmoor/eagle-2: machine
  rough/oakshaw/norholt/wolf-2: machine
  battle/ashmere/boar/eagle: diced
