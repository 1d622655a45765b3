dice:
  rough/penmere/reddale/wolf-2: 3
  fate/boar-1: 3
battles:
  - at: elmmoor
    result: massacre
    winner: {side: eagle}
    loser: {side: boar}
  - at: ivydale
    result: victory
    winner: {side: eagle}
    loser: {side: wolf}
sources:
  rough/penmere/reddale/wolf-2: machine
  battle/elmmoor/boar/eagle: diced
  battle/ivydale/eagle/wolf: diced
  fate/boar-1: machine
