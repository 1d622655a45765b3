battles:
  - at: west
    winner: {side: bull}
    loser: {side: eagle, conceded: true}
dice:
  event-kind/5: 11
  event-reach/5: 1
  event-nations/5: [wolf, eagle, bull, horse, boar]
sources:
  battle/west/bull/eagle: diced
  event-kind/5: machine
  event-reach/5: machine
  event-nations/5: machine
