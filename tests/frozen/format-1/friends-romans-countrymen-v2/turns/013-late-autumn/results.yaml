dice:
  activate/horse: 5
battles:
  - at: epirus
    winner: {side: pirates, lost: 1}
    loser: {side: boar, lost: 1, general_lost: false, camp_lost: false}
sources:
  activate/horse: machine
  battle/epirus/boar/pirates: diced
