battles:
  - at: west
    winner: {side: eagle}
    loser: {side: bull}
dice:
  event-kind/4: 4
  event-reach/4: 1
  event-nations/4: [bull, boar, wolf, horse, eagle]
sources:
  battle/west/bull/eagle: diced
  event-kind/4: machine
  event-reach/4: machine
  event-nations/4: machine
