dice:
  sea/syracuse/pisae/wolf: 2
  siege/pisae/wolf: 6
  siege/gades/boar: 1
battles:
  - at: pisae
    winner: {side: wolf, lost: "Wb, 2 Ps"}
    loser: {side: horse, lost: 4 Wb, fled: 0, general_lost: false, camp_lost: false}
decisions:
  move/eagle: {from: capua, to: rome}
  move/boar: {from: numantia, to: gades}
sources:
  sea/syracuse/pisae/wolf: machine
  siege/pisae/wolf: machine
  battle/pisae/horse/wolf: diced
  move/eagle: bot
  move/boar: bot
  siege/gades/boar: machine
