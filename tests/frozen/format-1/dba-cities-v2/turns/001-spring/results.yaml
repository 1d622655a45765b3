dice:
  centre: [wolf, horse, eagle, boar]
  order: [wolf, horse, eagle, boar]
  sea/capua/syracuse/eagle: 6
  sea/gades/syracuse/wolf: 5
decisions:
  move/wolf:
    from: carthage
    via: [utica]
    to: gades
  defend/gades/boar: battle
  retreat/gades/boar: numantia
  move/boar: hold
battles:
  - at: gades
    winner: {side: wolf, lost: "HCh, 2 Sp"}
    loser: {side: boar, lost: "Cv, 2 Ax, Ps", fled: 1, general_lost: true, camp_lost: false}
  - at: pisae
    winner: {side: eagle, lost: "Cv, Bd, Ps"}
    loser: {side: horse, lost: "Cv, 2 Wb, Ps", fled: 0, general_lost: false, camp_lost: false}
  - at: syracuse
    winner: {side: wolf, lost: "Sp, Ax"}
    loser: {side: eagle, lost: "2 Bd, Sp, Ps", fled: 0, general_lost: false, camp_lost: true}
sources:
  centre: machine
  order: machine
  move/wolf: bot
  defend/gades/boar: bot
  battle/gades/boar/wolf: diced
  retreat/gades/boar: bot
  battle/pisae/eagle/horse: diced
  sea/capua/syracuse/eagle: machine
  sea/gades/syracuse/wolf: machine
  battle/syracuse/eagle/wolf: diced
  move/boar: bot
