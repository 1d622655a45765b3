dice:
  chits/praetorian:
    - sicily
    - asia
    - africa
    - farther-spain
    - cilicia
    - cisalpine-gaul
    - narbonese-gaul
    - nearer-spain
  chits/consular: [illyricum, macedonia, italy, sardinia]
  chits/enemies: [asia, sicily]
  list/wolf: 2
  list/boar: 6
  war/sicily: 1
  war/asia: 4
  join/sicily: 1
decisions:
  army/eagle:
    list: marian
    hire: {spears: 1, psiloi: 1}
    senate: 1
  bid/eagle: none
  bid/boar: none
  bid/horse: none
  bid/wolf: {pips: 2, pay: gold}
battles:
  - at: sicily
    winner: {side: pirates, lost: 2}
    loser: {side: eagle, lost: 4, general_lost: false}
  - at: sicily
    winner: {side: eagle, lost: 3}
    loser: {side: pirates-2, lost: 4, general_lost: false}
sources:
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/wolf: machine
  list/boar: machine
  army/eagle: bot
  war/sicily: machine
  war/asia: machine
  bid/eagle: bot
  bid/boar: bot
  bid/horse: bot
  bid/wolf: bot
  join/sicily: machine
  battle/sicily/eagle/pirates: diced
  battle/sicily/eagle/pirates-2: diced
