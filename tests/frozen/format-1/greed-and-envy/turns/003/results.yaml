battles:
  - at: west
    winner: {side: horse}
    loser: {side: eagle}
  - at: west
    winner: {side: bull}
    loser: {side: eagle, conceded: true}
dice:
  event-kind/4: 2
  event-reach/4: 2
  event-nations/4: [horse, boar, eagle, bull, wolf]
sources:
  battle/west/eagle/horse: diced
  battle/west/bull/eagle: diced
  event-kind/4: machine
  event-reach/4: machine
  event-nations/4: machine
