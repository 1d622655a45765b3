dice:
  chits/offices: [boar, bull, eagle, horse, wolf]
  chits/praetorian:
    - africa
    - sicily
    - cisalpine-gaul
    - narbonese-gaul
    - nearer-spain
    - farther-spain
    - cilicia
    - asia
  chits/consular: [sardinia, illyricum, macedonia, italy]
  chits/enemies: [africa, cisalpine-gaul, sicily]
  list/wolf: 2
  list/horse: 3
  war/africa: 6
  war/cisalpine-gaul: 4
  petitioner/africa: [numidians, gaetulians, moors]
decisions:
  bid/eagle: none
  bid/wolf: none
  bid/bull: {pips: 1, pay: gold}
  bid/horse: none
  champion/eagle: "no"
sources:
  chits/offices: machine
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/wolf: machine
  list/horse: machine
  war/africa: machine
  war/cisalpine-gaul: machine
  bid/eagle: bot
  bid/wolf: bot
  bid/bull: bot
  bid/horse: bot
  petitioner/africa: machine
  champion/eagle: bot
