dice:
  homeland: 1
  levy/1: 2
  levy/2: 16
  levy/3: 13
  campaigning: 6
  recovery/1: 8
decisions:
  move/dionysius: katane
  hire/dionysius: sp
battles:
  - at: katane
    winner: {side: dionysius, lost: 1, troops: Sp}
    loser: {side: sicilian-greeks, lost: 4}
sources:
  homeland: machine
  levy/1: machine
  levy/2: machine
  levy/3: machine
  move/dionysius: bot
  campaigning: machine
  battle/katane/dionysius/sicilian-greeks: diced
  recovery/1: machine
  hire/dionysius: bot
