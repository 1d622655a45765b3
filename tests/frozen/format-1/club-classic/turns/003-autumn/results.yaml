dice:
  sea/coranthe/akara/wolf-1: 6
  sea/akara/belessos/wolf-1: 1
  storm/wolf-1: 1
  sea/belessos/akara/eagle-1: 4
  siege/akara/eagle: 6
  siege/pelion/horse: 1
  siege/kalion/boar: 1
decisions:
  defend/belessos/eagle: battle
  move/eagle:
    moves:
      - {from: belessos, to: akara}
  move/boar: {hold: true}
battles:
  - at: belessos
    result: victory
    winner: {side: eagle, lost: 0, took_camp: true}
    loser: {side: wolf, lost: 1}
sources:
  sea/coranthe/akara/wolf-1: machine
  sea/akara/belessos/wolf-1: machine
  storm/wolf-1: machine
  defend/belessos/eagle: bot
  battle/belessos/eagle/wolf: diced
  move/eagle: bot
  sea/belessos/akara/eagle-1: machine
  siege/akara/eagle: machine
  siege/pelion/horse: machine
  move/boar: bot
  siege/kalion/boar: machine
