dice:
  chits/offices: [wolf, horse]
  chits/praetorian:
    - farther-spain
    - narbonese-gaul
    - cilicia
    - sicily
    - cisalpine-gaul
    - africa
    - nearer-spain
    - asia
  chits/consular: [illyricum, macedonia, italy, sardinia]
  chits/enemies: [narbonese-gaul, farther-spain, cilicia]
  list/horse: 3
  list/bull: 6
  war/farther-spain: 5
  war/narbonese-gaul: 1
  join/narbonese-gaul: 5
decisions:
  army/eagle:
    list: marian
    hire: {auxilia: 1}
  bid/eagle: {pips: -2, pay: gold}
  bid/bull: {pips: -2, pay: gold}
  bid/wolf: none
  bid/horse: none
battles:
  - at: farther-spain
    winner: {side: eagle, lost: 1}
    loser: {side: moors, lost: 4, general_lost: false}
  - at: narbonese-gaul
    winner: {side: germans, lost: 5}
    loser: {side: wolf, lost: 4, general_lost: false}
sources:
  chits/offices: machine
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/horse: machine
  list/bull: machine
  army/eagle: bot
  war/farther-spain: machine
  war/narbonese-gaul: machine
  bid/eagle: bot
  bid/bull: bot
  bid/wolf: bot
  bid/horse: bot
  join/narbonese-gaul: machine
  battle/farther-spain/eagle/moors: diced
  battle/narbonese-gaul/germans/wolf: diced
