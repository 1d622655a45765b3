dice:
  horde/parthians: 5
  natives/celtica/caesar: 6
  natives/iberia/pompey: 1
  siege/antioch: 3
decisions:
  retreat/celtica/caesar: provincia
battles:
  - at: celtica
    winner: {side: gauls, lost: 5}
    loser: {side: caesar, lost: 8}
  - at: iberia
    winner: {side: pompey, lost: 2}
    loser: {side: iberians, lost: 5, camp_lost: true}
