dice:
  event-kind/1: 5
  event-reach/1: 3
  event-nations/1: [bull, eagle, wolf, horse, boar]
  event-kind/2: 9
  event-reach/2: 2
  event-nations/2: [boar, bull, eagle, horse, wolf]
decisions:
  confirm/eagle: stand
  confirm/wolf: stand
  confirm/boar: stand
  confirm/horse: stand
  confirm/bull: stand
battles:
  - at: east
    winner: {side: wolf}
    loser: {side: boar}
  - at: west
    winner: {side: eagle}
    loser: {side: horse}
sources:
  event-kind/1: machine
  event-reach/1: machine
  event-nations/1: machine
  confirm/eagle: bot
  confirm/wolf: bot
  confirm/boar: bot
  confirm/horse: bot
  confirm/bull: bot
  battle/east/boar/wolf: diced
  battle/west/eagle/horse: diced
  event-kind/2: machine
  event-reach/2: machine
  event-nations/2: machine
