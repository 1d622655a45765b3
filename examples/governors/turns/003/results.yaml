dice:
  chits/offices: [caepio, sulla]
  chits/praetorian:
    - sicily
    - africa
    - farther-spain
    - nearer-spain
    - asia
    - cilicia
    - narbonese-gaul
    - cisalpine-gaul
  chits/consular: [macedonia, illyricum, sardinia, italy]
  chits/enemies: [farther-spain, africa, sicily]
  list/metellus: 4
  list/sulla: 3
  war/africa: 1
  war/farther-spain: 3
  enemy/africa: [numidians, moors]
decisions:
  bid/caepio: none
  bid/sulla: none
  bid/rutilius: {pips: -1, pay: gold}
  bid/metellus: none
battles:
  - at: africa
    winner: {side: caepio, lost: 1}
    loser: {side: numidians, lost: 4, general_lost: false}
  - at: farther-spain
    winner: {side: lusitanians, lost: 1}
    loser: {side: rutilius, lost: 4, general_lost: false}
sources:
  chits/offices: machine
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/metellus: machine
  list/sulla: machine
  war/africa: machine
  war/farther-spain: machine
  bid/caepio: bot
  bid/sulla: bot
  bid/rutilius: bot
  bid/metellus: bot
  enemy/africa: machine
  battle/africa/caepio/numidians: diced
  battle/farther-spain/lusitanians/rutilius: diced
