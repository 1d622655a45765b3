dice:
  natives/armorica/eagle: 4
  natives/pontics-border/horse: 3
  activate/eagle: 2
  activate/horse: 3
  siege/antioch: 3
battles:
  - at: armorica
    winner: {side: eagle, lost: 5}
    loser: {side: gauls, lost: 7, general_lost: false, camp_lost: false}
  - at: pontics-border
    winner: {side: pontics, lost: 2}
    loser: {side: horse, lost: 7, general_lost: false, camp_lost: false}
sources:
  natives/armorica/eagle: machine
  natives/pontics-border/horse: machine
  activate/eagle: machine
  activate/horse: machine
  battle/armorica/eagle/gauls: diced
  battle/pontics-border/horse/pontics: diced
  siege/antioch: machine
