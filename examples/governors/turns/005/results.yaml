dice:
  chits/praetorian:
    - cilicia
    - sicily
    - farther-spain
    - asia
    - nearer-spain
    - cisalpine-gaul
    - narbonese-gaul
    - africa
  chits/consular: [macedonia, sardinia, illyricum, italy]
  chits/enemies: [cilicia, sicily, farther-spain]
  list/metellus: 3
  list/caepio: 1
  war/cilicia: 2
  war/sicily: 5
  join/cilicia: 6
decisions:
  army/marius:
    list: polybian
    hire: {auxilia: 1}
  bid/sulla: none
  bid/metellus: none
  bid/marius: none
  bid/caepio: {pips: -2, pay: gold}
battles:
  - at: cilicia
    winner: {side: sulla, lost: 1}
    loser: {side: pirates, lost: 8, general_lost: false}
  - at: sicily
    winner: {side: marius, lost: 0}
    loser: {side: numidians, lost: 4, general_lost: false}
sources:
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/metellus: machine
  list/caepio: machine
  army/marius: bot
  war/cilicia: machine
  war/sicily: machine
  bid/sulla: bot
  bid/metellus: bot
  bid/marius: bot
  bid/caepio: bot
  join/cilicia: machine
  battle/cilicia/pirates/sulla: diced
  battle/sicily/marius/numidians: diced
