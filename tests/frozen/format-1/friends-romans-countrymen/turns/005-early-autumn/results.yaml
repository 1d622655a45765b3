dice:
  natives/belgica/eagle: 5
  activate/boar: 1
  activate/wolf: 4
  siege/antioch: 3
battles:
  - at: belgica
    winner: {side: eagle, lost: 1}
    loser: {side: gauls, lost: 8, general_lost: false, camp_lost: false}
sources:
  natives/belgica/eagle: machine
  activate/boar: machine
  activate/wolf: machine
  battle/belgica/eagle/gauls: diced
  siege/antioch: machine
