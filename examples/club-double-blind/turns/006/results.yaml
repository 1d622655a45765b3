battles:
  - at: evenley
    result: victory
    winner: {side: boar, lost: 1}
    loser: {side: heron, lost: 4}
sources:
  battle/evenley/boar/heron: diced
