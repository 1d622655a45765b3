dice:
  chits/offices: [metellus, marius, rutilius, sulla, caepio]
  chits/praetorian:
    - sicily
    - nearer-spain
    - africa
    - farther-spain
    - narbonese-gaul
    - cisalpine-gaul
    - cilicia
    - asia
  chits/consular: [illyricum, sardinia, italy, macedonia]
  chits/enemies: [africa, nearer-spain, sicily]
  list/sulla: 3
  list/caepio: 2
  war/nearer-spain: 6
  war/africa: 2
  enemy/africa: [pirates, gaetulians]
  petitioner/nearer-spain: [lusitanians, iberians, celtiberians]
  senate/nearer-spain: 4
decisions:
  army/marius:
    list: polybian
    senate: 1
    hire: {auxilia: 1}
  army/rutilius:
    list: polybian
    hire: {elephant: 1}
  bid/marius: none
  bid/caepio: none
  bid/rutilius: none
  bid/sulla: none
battles:
  - at: africa
    winner: {side: rutilius, lost: 2}
    loser: {side: pirates, lost: 4, general_lost: false}
sources:
  chits/offices: machine
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/sulla: machine
  list/caepio: machine
  army/marius: bot
  army/rutilius: bot
  war/nearer-spain: machine
  war/africa: machine
  bid/marius: bot
  bid/caepio: bot
  bid/rutilius: bot
  bid/sulla: bot
  enemy/africa: machine
  petitioner/nearer-spain: machine
  battle/africa/pirates/rutilius: diced
  senate/nearer-spain: machine
