battles:
  - at: east
    winner: {side: boar}
    loser: {side: wolf}
  - at: west
    winner: {side: eagle}
    loser: {side: bull}
dice:
  event-kind/3: 5
  event-reach/3: 3
  event-nations/3: [horse, eagle, bull, wolf, boar]
sources:
  battle/east/boar/wolf: diced
  battle/west/bull/eagle: diced
  event-kind/3: machine
  event-reach/3: machine
  event-nations/3: machine
