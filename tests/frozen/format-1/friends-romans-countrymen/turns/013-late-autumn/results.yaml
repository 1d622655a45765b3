dice:
  sea/boar: 6
battles:
  - at: lycia
    winner: {side: boar, lost: 0}
    loser: {side: horse, lost: 1, general_lost: false, camp_lost: false}
sources:
  sea/boar: machine
  battle/lycia/boar/horse: diced
