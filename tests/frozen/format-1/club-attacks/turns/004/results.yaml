battles:
  - at: rookton
    result: victory
    winner: {side: wolf}
    loser: {side: boar}
sources:
  battle/rookton/boar/wolf: diced
