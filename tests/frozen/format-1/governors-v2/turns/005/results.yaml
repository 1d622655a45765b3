dice:
  chits/praetorian:
    - farther-spain
    - nearer-spain
    - africa
    - cisalpine-gaul
    - narbonese-gaul
    - asia
    - sicily
    - cilicia
  chits/consular: [macedonia, sardinia, illyricum, italy]
  chits/enemies: [farther-spain, nearer-spain]
  list/eagle: 6
  list/horse: 2
  war/farther-spain: 3
  war/nearer-spain: 6
  petitioner/nearer-spain: [lusitanians, celtiberians]
  senate/nearer-spain: 1
decisions:
  army/boar: {list: marian}
  bid/wolf: {pips: -1, pay: gold}
  bid/eagle: none
  bid/boar: none
  bid/horse: none
  champion/boar: "yes"
battles:
  - at: farther-spain
    winner: {side: lusitanians, lost: 0}
    loser: {side: wolf, lost: 4, general_lost: false}
sources:
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/eagle: machine
  list/horse: machine
  army/boar: bot
  war/farther-spain: machine
  war/nearer-spain: machine
  bid/wolf: bot
  bid/eagle: bot
  bid/boar: bot
  bid/horse: bot
  petitioner/nearer-spain: machine
  champion/boar: bot
  battle/farther-spain/lusitanians/wolf: diced
  senate/nearer-spain: machine
