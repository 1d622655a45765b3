dice:
  natives/aquitania/eagle: 4
  natives/thracia/horse: 5
  natives/atlas/wolf: 3
battles:
  - at: aquitania
    winner: {side: eagle, lost: 8}
    loser: {side: gauls, lost: 10, general_lost: false, camp_lost: false}
  - at: thracia
    winner: {side: thracians, lost: 3}
    loser: {side: horse, lost: 8, general_lost: true, camp_lost: false}
  - at: atlas
    winner: {side: numidians, lost: 3}
    loser: {side: wolf, lost: 8, general_lost: true, camp_lost: false}
decisions:
  retreat/thracia/horse: macedon
sources:
  natives/aquitania/eagle: machine
  natives/thracia/horse: machine
  natives/atlas/wolf: machine
  battle/aquitania/eagle/gauls: diced
  battle/thracia/horse/thracians: diced
  battle/atlas/numidians/wolf: diced
  retreat/thracia/horse: bot
