dice:
  chits/offices: [boar, wolf, horse, eagle]
  chits/praetorian:
    - asia
    - cilicia
    - sicily
    - nearer-spain
    - africa
    - narbonese-gaul
    - farther-spain
    - cisalpine-gaul
  chits/consular: [italy, illyricum, macedonia, sardinia]
  chits/enemies: [cilicia, asia]
  list/eagle: 5
  list/horse: 1
  war/asia: 5
  war/cilicia: 5
  enemy/asia: [galatians, thracians]
  enemy/cilicia: [pontics, galatians]
decisions:
  army/wolf:
    list: marian
    hire: {psiloi: 1, cavalry: 1}
  bid/wolf: {pips: -1, pay: gold}
  bid/horse: none
  bid/boar: {pips: -1, pay: gold}
  bid/eagle: none
battles:
  - at: asia
    winner: {side: wolf, lost: 3}
    loser: {side: galatians, lost: 4, general_lost: false}
  - at: cilicia
    winner: {side: boar, lost: 1}
    loser: {side: pontics, lost: 4, general_lost: false}
sources:
  chits/offices: machine
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/eagle: machine
  list/horse: machine
  army/wolf: bot
  war/asia: machine
  war/cilicia: machine
  bid/wolf: bot
  bid/horse: bot
  bid/boar: bot
  bid/eagle: bot
  enemy/asia: machine
  enemy/cilicia: machine
  battle/asia/galatians/wolf: diced
  battle/cilicia/boar/pontics: diced
