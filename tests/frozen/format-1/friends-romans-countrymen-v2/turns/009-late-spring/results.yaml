dice:
  sea/wolf: 4
  activate/horse: 3
  siege/athens: 1
battles:
  - at: mysia
    winner: {side: pirates, lost: 1}
    loser: {side: boar, lost: 1, general_lost: false, camp_lost: false}
sources:
  sea/wolf: machine
  activate/horse: machine
  battle/mysia/boar/pirates: diced
  siege/athens: machine
