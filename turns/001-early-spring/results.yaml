dice:
  natives/gauls-border/caesar: 3
  activate/lucullus: 4
battles:
  - at: gauls-border
    winner: {side: caesar, lost: 5}
    loser: {side: gauls, lost: 9}
