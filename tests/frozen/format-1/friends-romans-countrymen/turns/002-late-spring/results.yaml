dice:
  natives/moesia/wolf: 3
  natives/thracia/boar: 6
  natives/cappadocia/horse: 3
  natives/gauls-border/eagle: 5
  activate/wolf: 6
battles:
  - at: moesia
    winner: {side: thracians, lost: 0}
    loser: {side: wolf, lost: 9, general_lost: true, camp_lost: false}
  - at: thracia
    winner: {side: boar, lost: 5}
    loser: {side: thracians, lost: 9, general_lost: false, camp_lost: false}
  - at: cappadocia
    winner: {side: horse, lost: 5}
    loser: {side: galatians, lost: 10, general_lost: false, camp_lost: false}
  - at: gauls-border
    winner: {side: eagle, lost: 4}
    loser: {side: gauls, lost: 8, general_lost: false, camp_lost: false}
decisions:
  retreat/moesia/wolf: dalmatia
sources:
  natives/moesia/wolf: machine
  natives/thracia/boar: machine
  natives/cappadocia/horse: machine
  natives/gauls-border/eagle: machine
  activate/wolf: machine
  battle/moesia/thracians/wolf: diced
  battle/thracia/boar/thracians: diced
  battle/cappadocia/galatians/horse: diced
  battle/gauls-border/eagle/gauls: diced
  retreat/moesia/wolf: bot
