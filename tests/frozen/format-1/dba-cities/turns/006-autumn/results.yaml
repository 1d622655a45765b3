decisions:
  move/wolf:
    from: utica
    via: [leptis]
    to: syracuse
  onward/syracuse/wolf: stop
  move/boar: {from: tolosa, to: arelate}
  defend/arelate/eagle: battle
  move/eagle:
    from: pisae
    via: [capua]
    to: rome
dice:
  sea/leptis/syracuse/wolf: 1
  storm/leptis/syracuse/wolf: 3
battles:
  - at: arelate
    winner: {side: boar, lost: "2 Ax, Ps"}
    loser: {side: eagle, lost: "2 Cv, Bd, Hordes", fled: 1, general_lost: true, camp_lost: false}
sources:
  move/wolf: bot
  sea/leptis/syracuse/wolf: machine
  storm/leptis/syracuse/wolf: machine
  onward/syracuse/wolf: bot
  move/boar: bot
  defend/arelate/eagle: bot
  battle/arelate/boar/eagle: diced
  move/eagle: bot
