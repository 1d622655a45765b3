battles:
  - at: alderford
    result: victory
    winner: {side: weaver}
    loser: {side: salter}
  - at: saltford
    result: victory
    winner: {side: salter}
    loser: {side: weaver}
sources:
  battle/alderford/salter/weaver: diced
  battle/saltford/salter/weaver: diced
