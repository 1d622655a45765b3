dice:
  sea/wolf: 4
  horde/pirates: 5
  natives/aquitania/eagle: 4
  natives/moesia/boar: 1
  natives/galatia/horse: 4
battles:
  - at: aquitania
    winner: {side: eagle, lost: 3}
    loser: {side: gauls, lost: 7, general_lost: false, camp_lost: false}
  - at: moesia
    winner: {side: thracians, lost: 1}
    loser: {side: boar, lost: 6, general_lost: false, camp_lost: false}
  - at: galatia
    winner: {side: horse, lost: 8}
    loser: {side: galatians, lost: 11, general_lost: false, camp_lost: false}
decisions:
  retreat/moesia/boar: epirus
sources:
  sea/wolf: machine
  horde/pirates: machine
  natives/aquitania/eagle: machine
  natives/moesia/boar: machine
  natives/galatia/horse: machine
  battle/aquitania/eagle/gauls: diced
  battle/moesia/boar/thracians: diced
  battle/galatia/galatians/horse: diced
  retreat/moesia/boar: bot
