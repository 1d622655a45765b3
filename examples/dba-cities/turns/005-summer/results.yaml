battles:
  - at: rome
    winner: {side: ducarius, lost: 2 Wb}
    loser: {side: fabius, lost: "2 Bd, 2 Hordes", fled: 0, general_lost: false, camp_lost: false}
decisions:
  move/hanno:
    from: carthage
    via: [utica]
    to: leptis
  move/ducarius:
    from: rome
    via: [pisae]
    to: capua
dice:
  siege/leptis/hanno: 4
  siege/capua/ducarius: 3
  siege/tolosa/indibilis: 1
sources:
  battle/rome/ducarius/fabius: diced
  move/hanno: bot
  siege/leptis/hanno: machine
  move/ducarius: bot
  siege/capua/ducarius: machine
  siege/tolosa/indibilis: machine
