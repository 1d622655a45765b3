dice:
  chits/praetorian:
    - nearer-spain
    - asia
    - cisalpine-gaul
    - cilicia
    - sicily
    - farther-spain
    - africa
    - narbonese-gaul
  chits/consular: [macedonia, italy, sardinia, illyricum]
  chits/enemies: [nearer-spain, asia]
  list/wolf: 1
  list/boar: 3
  war/nearer-spain: 6
  war/asia: 6
  petitioner/nearer-spain: [iberians, lusitanians, celtiberians]
  petitioner/asia: [thracians, galatians, bithynians, pontics]
  senate/nearer-spain: 6
decisions:
  army/eagle: {list: polybian, senate: 1}
  bid/eagle: none
  bid/wolf: none
  bid/horse: {pips: -2, pay: gold}
  bid/boar: {pips: -2, pay: gold}
  champion/eagle: "yes"
  champion/horse: "no"
battles:
  - at: asia
    winner: {side: horse, lost: 2}
    loser: {side: pontics, lost: 4, general_lost: false}
sources:
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/wolf: machine
  list/boar: machine
  army/eagle: bot
  war/nearer-spain: machine
  war/asia: machine
  bid/eagle: bot
  bid/wolf: bot
  bid/horse: bot
  bid/boar: bot
  petitioner/nearer-spain: machine
  petitioner/asia: machine
  champion/eagle: bot
  champion/horse: bot
  battle/asia/horse/pontics: diced
  senate/nearer-spain: machine
