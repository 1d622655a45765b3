dice:
  evade/langden/heron-scouts: 4
battles:
  - at: chalden
    result: victory
    winner: {side: stag, lost: 0}
    loser: {side: wolf, lost: 2}
  - at: langden
    result: victory
    winner: {side: boar, lost: 2}
    loser: {side: heron, lost: 3}
sources:
  evade/langden/heron-scouts: machine
  battle/chalden/stag/wolf: diced
  battle/langden/boar/heron: diced
