dice:
  natives/gauls-border/eagle: 4
  natives/thracians-border/wolf: 1
  natives/thracians-border/boar: 3
  natives/galatians-border/horse: 1
battles:
  - at: gauls-border
    winner: {side: gauls, lost: 4}
    loser: {side: eagle, lost: 9, general_lost: false, camp_lost: false}
  - at: thracians-border
    winner: {side: wolf, lost: 0}
    loser: {side: thracians, lost: 7, general_lost: false, camp_lost: false}
  - at: thracians-border
    winner: {side: thracians, lost: 8}
    loser: {side: boar, lost: 9, general_lost: true, camp_lost: false}
  - at: galatians-border
    winner: {side: horse, lost: 0}
    loser: {side: galatians, lost: 6, general_lost: false, camp_lost: true}
sources:
  natives/gauls-border/eagle: machine
  natives/thracians-border/wolf: machine
  natives/thracians-border/boar: machine
  natives/galatians-border/horse: machine
  battle/gauls-border/eagle/gauls: diced
  battle/thracians-border/thracians/wolf: diced
  battle/thracians-border/boar/thracians: diced
  battle/galatians-border/galatians/horse: diced
