dice:
  first/alderford: [mason, salter]
battles:
  - at: alderford
    result: victory
    winner: {side: salter}
    loser: {side: mason}
sources:
  first/alderford: machine
  battle/alderford/mason/salter: diced
