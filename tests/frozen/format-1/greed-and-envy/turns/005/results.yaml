battles:
  - at: sarmatians
    winner: {side: wolf}
    loser: {side: horse}
  - at: west
    winner: {side: eagle}
    loser: {side: bull}
  - at: east
    winner: {side: wolf}
    loser: {side: boar}
sources:
  battle/sarmatians/horse/wolf: diced
  battle/west/bull/eagle: diced
  battle/east/boar/wolf: diced
