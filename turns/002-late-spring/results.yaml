dice:
  natives/aquitania/caesar: 2
  natives/iberians-border/pompey: 4
  activate/lucullus: 6
battles:
  - at: aquitania
    winner: {side: caesar, lost: 5}
    loser: {side: gauls, lost: 8, general_lost: true}
    report: aquitania.md
  - at: iberians-border
    winner: {side: pompey, lost: 6}
    loser: {side: iberians, lost: 9}
