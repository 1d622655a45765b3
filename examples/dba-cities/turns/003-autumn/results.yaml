dice:
  siege/gades/hanno: 1
  siege/capua/ducarius: 2
decisions:
  move/fabius: hold
  move/indibilis: sally
battles:
  - at: gades
    report: gades.md
    winner: {side: indibilis, lost: 0}
    loser: {side: hanno, lost: "HCh, 3 Sp", fled: 0, general_lost: true, camp_lost: false}
sources:
  siege/gades/hanno: machine
  move/fabius: bot
  siege/capua/ducarius: machine
  move/indibilis: bot
  battle/gades/hanno/indibilis: diced
