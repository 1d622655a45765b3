dice:
  sea/lucullus: 4
  natives/celtica/caesar: 2
decisions:
  meet/seleucis/crassus: attack
  retreat/seleucis/parthians: cilicia
battles:
  - at: seleucis
    winner: {side: crassus, lost: 6}
    loser: {side: parthians, lost: 8, general_lost: true}
  - at: celtica
    winner: {side: caesar, lost: 2}
    loser: {side: gauls, lost: 5}
