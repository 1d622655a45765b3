decisions:
  move/tessary: {hold: true}
  move/mardia: {hold: true}
  move/kymria: {hold: true}
  defend/nikessos/kymria: battle
dice:
  siege/akara/tessary: 1
  sea/akara/demion/kymria-1: 1
  storm/kymria-1: 4
  sea/belessos/akara/argolia-1: 1
  storm/argolia-1: 5
  meeting/akara: [tessary, mardia, argolia]
battles:
  - at: nikessos
    result: victory
    winner: {side: lakonis, lost: 0, took_camp: true}
    loser: {side: kymria, lost: 3, ally_lost: 0, ally_kills: 0, killed_general: true}
  - at: akara
    result: victory
    winner: {side: argolia, lost: 2}
    loser: {side: tessary, lost: 3, ally_lost: 1, ally_kills: 0}
sources:
  move/tessary: bot
  siege/akara/tessary: machine
  move/mardia: bot
  move/kymria: bot
  defend/nikessos/kymria: bot
  sea/akara/demion/kymria-1: machine
  storm/kymria-1: machine
  battle/nikessos/kymria/lakonis: diced
  sea/belessos/akara/argolia-1: machine
  storm/argolia-1: machine
  meeting/akara: machine
  battle/akara/argolia/tessary: diced
