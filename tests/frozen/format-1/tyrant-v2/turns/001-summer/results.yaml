dice:
  homeland: 6
  campaigning: 4
  recovery/1: 10
  recovery/2: 1
  recovery/3: 9
  recovery/4: 4
decisions:
  move/eagle: katane
  field/eagle: best
battles:
  - at: katane
    winner: {side: sicilian-greeks, lost: 0}
    loser: {side: eagle, lost: 4, troops: "Cv, LH, Sp, Ax"}
sources:
  homeland: machine
  move/eagle: bot
  campaigning: machine
  field/eagle: bot
  battle/katane/eagle/sicilian-greeks: diced
  recovery/1: machine
  recovery/2: machine
  recovery/3: machine
  recovery/4: machine
