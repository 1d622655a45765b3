dice:
  homeland: 6
  campaigning: 6
  recovery/1: 1
decisions:
  move/dionysius: katane
  hire/dionysius: sp
battles:
  - at: katane
    winner: {side: dionysius, lost: 1, troops: Ax}
    loser: {side: sicilian-greeks, lost: 4}
sources:
  homeland: machine
  move/dionysius: bot
  campaigning: machine
  battle/katane/dionysius/sicilian-greeks: diced
  recovery/1: machine
  hire/dionysius: bot
