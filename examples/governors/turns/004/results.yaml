dice:
  chits/offices: [caepio, marius, rutilius]
  chits/praetorian:
    - cisalpine-gaul
    - asia
    - farther-spain
    - cilicia
    - narbonese-gaul
    - africa
    - sicily
    - nearer-spain
  chits/consular: [italy, macedonia, illyricum, sardinia]
  chits/enemies: [asia, cisalpine-gaul, farther-spain]
  list/marius: 5
  list/rutilius: 1
  war/cisalpine-gaul: 3
  war/asia: 6
  enemy/cisalpine-gaul: [norici, gauls]
  petitioner/asia: [pontics, bithynians, thracians, galatians]
  senate/asia: 5
decisions:
  army/metellus:
    list: polybian
    hire: {cavalry: 1, warband: 1}
  army/sulla:
    list: marian
    hire: {psiloi: 1, pikes: 1, cavalry: 1}
  bid/metellus: none
  bid/rutilius: none
  bid/sulla: none
  bid/marius: none
  champion/sulla: "yes"
battles:
  - at: cisalpine-gaul
    winner: {side: norici, lost: 1}
    loser: {side: metellus, lost: 4, general_lost: false}
  - at: asia
    winner: {side: pontics, lost: 3}
    loser: {side: sulla, lost: 4, general_lost: false}
sources:
  chits/offices: machine
  chits/praetorian: machine
  chits/consular: machine
  chits/enemies: machine
  list/marius: machine
  list/rutilius: machine
  army/metellus: bot
  army/sulla: bot
  war/cisalpine-gaul: machine
  war/asia: machine
  bid/metellus: bot
  bid/rutilius: bot
  bid/sulla: bot
  bid/marius: bot
  enemy/cisalpine-gaul: machine
  petitioner/asia: machine
  champion/sulla: bot
  battle/cisalpine-gaul/metellus/norici: diced
  battle/asia/pontics/sulla: diced
  senate/asia: machine
