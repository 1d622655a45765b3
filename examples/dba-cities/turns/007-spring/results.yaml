dice:
  order: [indibilis, hanno, ducarius]
  sea/gades/syracuse/indibilis: 5
  sea/syracuse/capua/indibilis: 2
  siege/capua/indibilis: 5
decisions:
  move/indibilis:
    from: gades
    via: [syracuse]
    to: capua
  move/hanno:
    from: carthage
    via: [leptis]
    to: capua
  move/ducarius:
    from: rome
    via: [pisae]
    to: capua
  defend/capua/hanno: battle
battles:
  - at: capua
    winner: {side: hanno, lost: "HCh, Sp, Hordes"}
    loser: {side: indibilis, lost: "LH, 2 Ax, Hordes", fled: 0, general_lost: false, camp_lost: false}
  - at: capua
    winner: {side: ducarius, lost: 2 Wb}
    loser: {side: hanno, lost: "Cv, 3 Hordes", fled: 0, general_lost: false, camp_lost: false}
sources:
  order: machine
  move/indibilis: bot
  sea/gades/syracuse/indibilis: machine
  sea/syracuse/capua/indibilis: machine
  siege/capua/indibilis: machine
  move/hanno: bot
  battle/capua/hanno/indibilis: diced
  move/ducarius: bot
  defend/capua/hanno: bot
  battle/capua/ducarius/hanno: diced
