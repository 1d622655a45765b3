dice:
  homeland: 8
  campaigning: 4
  recovery/1: 7
  recovery/2: 1
  recovery/3: 2
  recovery/4: 3
decisions:
  move/eagle: katane
battles:
  - at: katane
    winner: {side: sicilian-greeks, lost: 1}
    loser: {side: eagle, lost: 4, troops: "2 Sp, Ax, Ps"}
sources:
  homeland: machine
  move/eagle: bot
  campaigning: machine
  battle/katane/eagle/sicilian-greeks: diced
  recovery/1: machine
  recovery/2: machine
  recovery/3: machine
  recovery/4: machine
