dice:
  event-kind/1: 4
  event-reach/1: 1
  event-nations/1: [boar, wolf, eagle, bull, horse]
  event-kind/2: 4
  event-reach/2: 3
  event-nations/2: [wolf, boar, horse, eagle, bull]
decisions:
  confirm/eagle: stand
  confirm/wolf: stand
  confirm/boar: stand
  confirm/horse: stand
  confirm/bull: stand
battles:
  - at: east
    winner: {side: boar}
    loser: {side: wolf}
  - at: west
    winner: {side: bull}
    loser: {side: eagle, conceded: true}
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
  battle/west/bull/eagle: diced
  event-kind/2: machine
  event-reach/2: machine
  event-nations/2: machine
