dice:
  first/alderford: [drover, mason]
battles:
  - at: deepgate
    result: victory
    winner: {side: drover}
    loser: {side: weaver}
  - at: blackwick
    result: draw
    winner: {side: weaver}
    loser: {side: salter}
  - at: alderford
    result: victory
    winner: {side: weaver}
    loser: {side: drover}
  - at: alderford
    result: victory
    winner: {side: mason}
    loser: {side: weaver}
sources:
  first/alderford: machine
  battle/deepgate/drover/weaver: diced
  battle/blackwick/salter/weaver: diced
  battle/alderford/drover/weaver: diced
  battle/alderford/mason/weaver: diced
