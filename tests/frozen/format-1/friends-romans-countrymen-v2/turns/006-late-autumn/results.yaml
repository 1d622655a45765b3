dice:
  sea/wolf: 2
  sea/horse: 1
  sea/pirates: 3
  activate/horse: 1
  storm/wolf: 4
  storm/horse: 1
  siege/ephesus: 5
battles:
  - at: phrygia
    winner: {side: boar, lost: 1}
    loser: {side: horse, lost: 1, general_lost: true, camp_lost: false}
sources:
  sea/wolf: machine
  sea/horse: machine
  sea/pirates: machine
  activate/horse: machine
  storm/wolf: machine
  storm/horse: machine
  battle/phrygia/boar/horse: diced
  siege/ephesus: machine
