dice:
  siege/leptis/eagle: 3
  siege/utica/boar: 3
  siege/syracuse/horse: 1
decisions:
  move/wolf: sally
  move/boar: hold
battles:
  - at: leptis
    winner: {side: wolf, lost: "HCh, Ax, Ps"}
    loser: {side: eagle, lost: "Cv, 2 Bd, Sp", fled: 1, general_lost: false, camp_lost: false}
sources:
  siege/leptis/eagle: machine
  move/wolf: bot
  battle/leptis/eagle/wolf: diced
  move/boar: bot
  siege/utica/boar: machine
  siege/syracuse/horse: machine
