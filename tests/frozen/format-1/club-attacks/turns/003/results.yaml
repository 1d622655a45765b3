dice:
  first/alderford: [boar, eagle]
battles:
  - at: alderford
    result: victory
    winner: {side: boar}
    loser: {side: eagle}
sources:
  first/alderford: machine
  battle/alderford/boar/eagle: diced
