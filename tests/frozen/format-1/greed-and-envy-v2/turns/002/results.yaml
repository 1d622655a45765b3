dice:
  event-kind/3: 5
  event-reach/3: 3
  event-nations/3: [bull, boar, wolf, eagle, horse]
sources:
  event-kind/3: machine
  event-reach/3: machine
  event-nations/3: machine
