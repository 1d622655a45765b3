dice:
  order: [horse, wolf, boar, eagle]
  siege/tolosa/boar: 4
  siege/arelate/eagle: 6
decisions:
  defend/ilerda/boar: battle
  move/boar: {from: ilerda, to: tolosa}
  defend/tolosa/horse: siege
  move/eagle:
    from: capua
    via: [pisae]
    to: arelate
battles:
  - at: ilerda
    winner: {side: boar, lost: "Ax, Ps"}
    loser: {side: horse, lost: "Cv, 2 Wb, Hordes", fled: 1, general_lost: true, camp_lost: false}
sources:
  order: machine
  defend/ilerda/boar: bot
  battle/ilerda/boar/horse: diced
  move/boar: bot
  defend/tolosa/horse: bot
  siege/tolosa/boar: machine
  move/eagle: bot
  siege/arelate/eagle: machine
