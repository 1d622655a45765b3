dice:
  sea/wolf: 3
  sea/boar: 2
  sea/horse: 2
  activate/horse: 5
battles:
  - at: sicily
    winner: {side: wolf, lost: 0}
    loser: {side: boar, lost: 1, general_lost: false, camp_lost: false}
sources:
  sea/wolf: machine
  sea/boar: machine
  sea/horse: machine
  activate/horse: machine
  battle/sicily/boar/wolf: diced
