dice:
  order: [fabius, hanno, ducarius, indibilis]
  siege/rome/ducarius: 1
  siege/tolosa/indibilis: 1
decisions:
  move/fabius: {from: capua, to: leptis}
  defend/leptis/hanno: battle
  retreat/leptis/hanno: carthage
  move/hanno: hold
  defend/rome/fabius: siege
  move/indibilis:
    from: gades
    via: [ilerda]
    to: tolosa
battles:
  - at: leptis
    winner: {side: fabius, lost: "Cv, 2 Hordes"}
    loser: {side: hanno, lost: "HCh, Ax, 2 Hordes", fled: 0, general_lost: true, camp_lost: false}
sources:
  order: machine
  move/fabius: bot
  defend/leptis/hanno: bot
  battle/leptis/fabius/hanno: diced
  retreat/leptis/hanno: bot
  move/hanno: bot
  defend/rome/fabius: bot
  siege/rome/ducarius: machine
  move/indibilis: bot
  siege/tolosa/indibilis: machine
