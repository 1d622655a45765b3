dice:
  chits/offices: [bull, boar, eagle]
  chits/praetorian:
    - sicily
    - nearer-spain
    - narbonese-gaul
    - cisalpine-gaul
    - africa
    - cilicia
    - asia
    - farther-spain
  chits/consular: [italy, illyricum, sardinia, macedonia]
  chits/enemies: [nearer-spain, narbonese-gaul, sicily]
  list/eagle: 5
  list/boar: 5
  war/nearer-spain: 2
  war/narbonese-gaul: 1
decisions:
  army/horse: {list: marian}
  army/bull:
    list: marian
    hire: {psiloi: 1}
  bid/horse: none
  bid/eagle: none
  bid/bull: none
  bid/boar: none
battles:
  - at: nearer-spain
    winner: {side: pirates, lost: 2}
    loser: {side: horse, lost: 4, general_lost: false}
  - at: narbonese-gaul
    winner: {side: germans, lost: 0}
    loser: {side: bull, lost: 4, general_lost: false}
sources:
  chits/offices: machine
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/eagle: machine
  list/boar: machine
  army/horse: bot
  army/bull: bot
  war/nearer-spain: machine
  war/narbonese-gaul: machine
  bid/horse: bot
  bid/eagle: bot
  bid/bull: bot
  bid/boar: bot
  battle/nearer-spain/horse/pirates: diced
  battle/narbonese-gaul/bull/germans: diced
