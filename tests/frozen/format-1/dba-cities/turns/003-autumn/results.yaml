decisions:
  move/wolf: {from: leptis, to: utica}
  move/horse: hold
battles:
  - at: utica
    winner: {side: wolf, lost: "Cv, Sp, Ps"}
    loser: {side: boar, lost: 4 Ax, fled: 0, general_lost: false, camp_lost: false}
dice:
  siege/syracuse/horse: 5
sources:
  move/wolf: bot
  battle/utica/boar/wolf: diced
  move/horse: bot
  siege/syracuse/horse: machine
