battles:
  - at: west
    winner: {side: eagle}
    loser: {side: bull}
  - at: east
    winner: {side: wolf}
    loser: {side: boar}
  - at: west
    winner: {side: horse}
    loser: {side: eagle}
dice:
  event-kind/5: 1
  event-reach/5: 2
  event-nations/5: [boar, bull, eagle, horse, wolf]
sources:
  battle/west/bull/eagle: diced
  battle/east/boar/wolf: diced
  battle/west/eagle/horse: diced
  event-kind/5: machine
  event-reach/5: machine
  event-nations/5: machine
