dice:
  order: [horse, eagle, boar, wolf]
  sea/akara/belessos/eagle-1: 2
  sea/akara/ephontum/eagle-1: 5
  siege/ephontum/eagle: 6
  siege/kalion/boar: 6
decisions:
  defend/belessos/eagle: battle
  move/eagle:
    moves:
      - {from: akara, to: ephontum}
  defend/kalion/wolf: siege
  defend/kalion/boar: battle
battles:
  - at: belessos
    result: victory
    winner: {side: horse, lost: 3, took_camp: true}
    loser: {side: eagle, lost: 4}
  - at: kalion
    result: victory
    winner: {side: boar, lost: 3, killed_general: true}
    loser: {side: wolf, lost: 4}
sources:
  order: machine
  defend/belessos/eagle: bot
  sea/akara/belessos/eagle-1: machine
  battle/belessos/eagle/horse: diced
  move/eagle: bot
  sea/akara/ephontum/eagle-1: machine
  siege/ephontum/eagle: machine
  defend/kalion/wolf: bot
  siege/kalion/boar: machine
  defend/kalion/boar: bot
  battle/kalion/boar/wolf: diced
