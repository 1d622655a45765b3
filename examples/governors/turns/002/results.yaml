dice:
  chits/offices: [metellus, marius, rutilius]
  chits/praetorian:
    - asia
    - sicily
    - cilicia
    - cisalpine-gaul
    - farther-spain
    - nearer-spain
    - africa
    - narbonese-gaul
  chits/consular: [sardinia, illyricum, macedonia, italy]
  chits/enemies: [asia, cilicia, sicily]
  list/marius: 1
  list/rutilius: 2
  war/asia: 5
  war/cilicia: 1
decisions:
  bid/metellus: {pips: -1, pay: gold}
  bid/marius: {pips: -1, pay: gold}
  bid/caepio: none
  bid/rutilius: none
battles:
  - at: asia
    winner: {side: pontics, lost: 2}
    loser: {side: metellus, lost: 4, general_lost: true}
  - at: cilicia
    winner: {side: pirates, lost: 3}
    loser: {side: caepio, lost: 4, general_lost: false}
sources:
  chits/offices: machine
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/marius: machine
  list/rutilius: machine
  war/asia: machine
  war/cilicia: machine
  bid/metellus: bot
  bid/marius: bot
  bid/caepio: bot
  bid/rutilius: bot
  battle/asia/metellus/pontics: diced
  battle/cilicia/caepio/pirates: diced
