dice:
  sea/horse: 5
  horde/pirates: 6
  natives/celtica/eagle: 2
battles:
  - at: epirus
    winner: {side: pirates, lost: 0}
    loser: {side: boar, lost: 1, general_lost: false, camp_lost: false}
  - at: thessaly
    winner: {side: boar, lost: 1}
    loser: {side: horse, lost: 1, general_lost: false, camp_lost: false}
  - at: celtica
    winner: {side: gauls, lost: 1}
    loser: {side: eagle, lost: 6, general_lost: false, camp_lost: false}
decisions:
  retreat/celtica/eagle: liguria
sources:
  sea/horse: machine
  horde/pirates: machine
  natives/celtica/eagle: machine
  battle/epirus/boar/pirates: diced
  battle/thessaly/boar/horse: diced
  battle/celtica/eagle/gauls: diced
  retreat/celtica/eagle: bot
