dice:
  sea/wolf: 3
  natives/armorica/eagle: 4
  activate/wolf: 6
battles:
  - at: macedon
    winner: {side: boar, lost: 1}
    loser: {side: horse, lost: 1, general_lost: false, camp_lost: true}
  - at: thessaly
    winner: {side: horse, lost: 1}
    loser: {side: boar, lost: 1, general_lost: false, camp_lost: true}
  - at: armorica
    winner: {side: gauls, lost: 5}
    loser: {side: eagle, lost: 8, general_lost: false, camp_lost: false}
sources:
  sea/wolf: machine
  natives/armorica/eagle: machine
  activate/wolf: machine
  battle/macedon/boar/horse: diced
  battle/thessaly/boar/horse: diced
  battle/armorica/eagle/gauls: diced
