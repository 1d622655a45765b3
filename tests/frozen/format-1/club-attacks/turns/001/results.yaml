dice:
  first/tarnwick: [eagle, boar]
battles:
  - at: tarnwick
    result: victory
    winner: {side: eagle}
    loser: {side: boar}
sources:
  first/tarnwick: machine
  battle/tarnwick/boar/eagle: diced
