dice:
  order: [horse, boar, eagle, wolf]
decisions:
  move/boar:
    from: numantia
    via: [ilerda]
    to: tolosa
  defend/tolosa/horse: battle
  retreat/tolosa/horse: bibracte
  move/eagle: {from: capua, to: pisae}
  move/wolf: {from: pisae, to: rome}
battles:
  - at: tolosa
    winner: {side: boar, lost: "Ax, 2 Hordes"}
    loser: {side: horse, lost: "Wb, 3 Hordes", fled: 1, general_lost: false, camp_lost: false}
  - at: pisae
    winner: {side: wolf, lost: "HCh, Cv, Sp"}
    loser: {side: eagle, lost: "2 Bd, 2 Hordes", fled: 0, general_lost: false, camp_lost: false}
  - at: rome
    winner: {side: eagle, lost: "Cv, 2 Hordes"}
    loser: {side: wolf, lost: "2 Sp, 2 Hordes", fled: 0, general_lost: false, camp_lost: false}
sources:
  order: machine
  move/boar: bot
  defend/tolosa/horse: bot
  battle/tolosa/boar/horse: diced
  retreat/tolosa/horse: bot
  move/eagle: bot
  battle/pisae/eagle/wolf: diced
  move/wolf: bot
  battle/rome/eagle/wolf: diced
