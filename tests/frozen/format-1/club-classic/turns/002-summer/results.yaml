dice:
  sea/coranthe/akara/wolf-1: 4
  sea/belessos/akara/eagle-1: 5
  sea/akara/coranthe/wolf-1: 2
  siege/galara/horse: 6
  siege/kalion/boar: 2
decisions:
  defend/akara/eagle: battle
  move/eagle:
    moves:
      - {from: belessos, via: [helessos], to: istanthe}
  defend/istanthe/wolf: battle
  move/boar: {hold: true}
battles:
  - at: akara
    result: victory
    winner: {side: wolf, lost: 2}
    loser: {side: eagle, lost: 3}
  - at: istanthe
    result: victory
    winner: {side: eagle, lost: 1}
    loser: {side: wolf, lost: 2}
sources:
  sea/coranthe/akara/wolf-1: machine
  defend/akara/eagle: bot
  sea/belessos/akara/eagle-1: machine
  battle/akara/eagle/wolf: diced
  move/eagle: bot
  defend/istanthe/wolf: bot
  sea/akara/coranthe/wolf-1: machine
  battle/istanthe/eagle/wolf: diced
  siege/galara/horse: machine
  move/boar: bot
  siege/kalion/boar: machine
