dice:
  natives/celtica/eagle: 4
  activate/boar: 6
  activate/eagle: 3
  siege/tarsus: 5
battles:
  - at: celtica
    winner: {side: gauls, lost: 6}
    loser: {side: eagle, lost: 6, general_lost: true, camp_lost: false}
decisions:
  retreat/celtica/eagle: provincia
sources:
  natives/celtica/eagle: machine
  activate/boar: machine
  activate/eagle: machine
  battle/celtica/eagle/gauls: diced
  retreat/celtica/eagle: bot
  siege/tarsus: machine
