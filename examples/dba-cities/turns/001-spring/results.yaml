dice:
  centre: [indibilis, fabius, ducarius, hanno]
  order: [hanno, fabius, ducarius, indibilis]
  sea/capua/syracuse/fabius: 3
  siege/syracuse/fabius: 4
  sea/syracuse/pisae/fabius: 5
decisions:
  move/hanno:
    from: carthage
    via: [utica]
    to: gades
  defend/pisae/fabius: battle
  retreat/pisae/fabius: rome
  move/indibilis: {from: gades, to: utica}
  defend/utica/hanno: battle
battles:
  - at: gades
    winner: {side: indibilis, lost: "Ax, 2 Ps"}
    loser: {side: hanno, lost: "HCh, Cv, Sp, Wb", fled: 0, general_lost: false, camp_lost: false}
  - at: pisae
    winner: {side: ducarius, lost: Wb}
    loser: {side: fabius, lost: "2 Bd, 2 Sp", fled: 0, general_lost: false, camp_lost: false}
  - at: utica
    winner: {side: hanno, lost: "Sp, Ax"}
    loser: {side: indibilis, lost: "Cv, Ax, 2 Ps", fled: 0, general_lost: true, camp_lost: false}
sources:
  centre: machine
  order: machine
  move/hanno: bot
  battle/gades/hanno/indibilis: diced
  sea/capua/syracuse/fabius: machine
  siege/syracuse/fabius: machine
  defend/pisae/fabius: bot
  sea/syracuse/pisae/fabius: machine
  battle/pisae/ducarius/fabius: diced
  retreat/pisae/fabius: bot
  move/indibilis: bot
  defend/utica/hanno: bot
  battle/utica/hanno/indibilis: diced
