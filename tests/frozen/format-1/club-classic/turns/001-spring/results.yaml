dice:
  order: [wolf, eagle, horse, boar]
  sea/belessos/akara/eagle-1: 3
  siege/akara/eagle: 5
  sea/akara/belessos/eagle-1: 5
  siege/kalion/boar: 2
decisions:
  defend/helessos/eagle: battle
  move/eagle:
    moves:
      - {from: helessos, via: [belessos], to: akara}
  defend/galara/eagle: battle
  defend/kalion/wolf: siege
battles:
  - at: helessos
    result: victory
    winner: {side: eagle, lost: 1, took_camp: true}
    loser: {side: wolf, lost: 4}
  - at: galara
    result: victory
    winner: {side: eagle, lost: 3}
    loser: {side: horse, lost: 4}
sources:
  order: machine
  defend/helessos/eagle: bot
  battle/helessos/eagle/wolf: diced
  move/eagle: bot
  sea/belessos/akara/eagle-1: machine
  siege/akara/eagle: machine
  defend/galara/eagle: bot
  sea/akara/belessos/eagle-1: machine
  battle/galara/eagle/horse: diced
  defend/kalion/wolf: bot
  siege/kalion/boar: machine
