dice:
  sea/eagle: 3
  activate/wolf: 4
  activate/eagle: 3
battles:
  - at: phrygia
    winner: {side: pirates, lost: 1}
    loser: {side: boar, lost: 1, general_lost: false, camp_lost: false}
sources:
  sea/eagle: machine
  activate/wolf: machine
  activate/eagle: machine
  battle/phrygia/boar/pirates: diced
