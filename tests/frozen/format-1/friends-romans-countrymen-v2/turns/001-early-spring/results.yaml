dice:
  sea/boar: 2
  natives/gauls-border/eagle: 6
  natives/thracians-border/horse: 2
  natives/numidians-border/wolf: 1
  storm/boar: 5
battles:
  - at: gauls-border
    winner: {side: eagle, lost: 7}
    loser: {side: gauls, lost: 12, general_lost: false, camp_lost: false}
  - at: thracians-border
    winner: {side: horse, lost: 8}
    loser: {side: thracians, lost: 8, general_lost: false, camp_lost: false}
  - at: numidians-border
    winner: {side: wolf, lost: 7}
    loser: {side: numidians, lost: 7, general_lost: true, camp_lost: false}
sources:
  sea/boar: machine
  natives/gauls-border/eagle: machine
  natives/thracians-border/horse: machine
  natives/numidians-border/wolf: machine
  storm/boar: machine
  battle/gauls-border/eagle/gauls: diced
  battle/thracians-border/horse/thracians: diced
  battle/numidians-border/numidians/wolf: diced
