dice:
  first/crowbury: [drover, weaver]
battles:
  - at: crowbury
    result: draw
    winner: {side: salter}
    loser: {side: drover}
  - at: oldstead
    result: victory
    winner: {side: mason}
    loser: {side: weaver}
  - at: crowbury
    result: victory
    winner: {side: weaver}
    loser: {side: salter}
sources:
  first/crowbury: machine
  battle/crowbury/drover/salter: diced
  battle/oldstead/mason/weaver: diced
  battle/crowbury/salter/weaver: diced
