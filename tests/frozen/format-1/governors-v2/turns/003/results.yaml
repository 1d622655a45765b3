dice:
  chits/praetorian:
    - cilicia
    - sicily
    - farther-spain
    - nearer-spain
    - cisalpine-gaul
    - narbonese-gaul
    - asia
    - africa
  chits/consular: [sardinia, illyricum, italy, macedonia]
  chits/enemies: [cilicia, sicily]
  list/eagle: 2
  list/horse: 6
  war/cilicia: 4
  war/sicily: 5
  enemy/cilicia: [pontics, galatians]
decisions:
  army/boar: {list: polybian}
  bid/wolf: none
  bid/eagle: {pips: -1, pay: gold}
  bid/boar: {pips: -2, pay: gold}
  bid/horse: {pips: -2, pay: gold}
battles:
  - at: cilicia
    winner: {side: wolf, lost: 0}
    loser: {side: pontics, lost: 4, general_lost: false}
  - at: sicily
    winner: {side: pirates, lost: 3}
    loser: {side: boar, lost: 4, general_lost: false}
sources:
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/eagle: machine
  list/horse: machine
  army/boar: bot
  war/cilicia: machine
  war/sicily: machine
  bid/wolf: bot
  bid/eagle: bot
  bid/boar: bot
  bid/horse: bot
  enemy/cilicia: machine
  battle/cilicia/pontics/wolf: diced
  battle/sicily/boar/pirates: diced
