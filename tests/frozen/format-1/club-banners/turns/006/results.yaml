dice:
  rough/ivydale/reddale/eagle-1: 1
  rough/thornfield/wynmoor/boar-2: 3
battles:
  - at: ivydale
    result: victory
    winner: {side: eagle}
    loser: {side: boar}
sources:
  rough/ivydale/reddale/eagle-1: machine
  rough/thornfield/wynmoor/boar-2: machine
  battle/ivydale/boar/eagle: diced
