battles:
  - at: ironwick
    result: victory
    winner: {side: weaver}
    loser: {side: drover}
  - at: blackwick
    result: victory
    winner: {side: weaver}
    loser: {side: salter}
  - at: alderford
    result: victory
    winner: {side: weaver}
    loser: {side: drover}
  - at: fairstead
    result: victory
    winner: {side: weaver}
    loser: {side: mason}
sources:
  battle/ironwick/drover/weaver: diced
  battle/blackwick/salter/weaver: diced
  battle/alderford/drover/weaver: diced
  battle/fairstead/mason/weaver: diced
