dice:
  first/deepgate: [salter, drover]
battles:
  - at: deepgate
    result: victory
    winner: {side: drover}
    loser: {side: salter}
sources:
  first/deepgate: machine
  battle/deepgate/drover/salter: diced
