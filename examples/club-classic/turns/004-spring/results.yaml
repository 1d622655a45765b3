dice:
  order: [lakonis, tessary, kymria, argolia, mardia]
  sea/belessos/akara/tessary-1: 5
  siege/akara/tessary: 3
  sea/akara/coranthe/tessary-1: 5
  siege/istanthe/argolia: 5
decisions:
  defend/coranthe/tessary: battle
  defend/istanthe/tessary: siege
  defend/pellion/lakonis: battle
battles:
  - at: coranthe
    result: draw
    winner: {side: kymria, lost: 2}
    loser: {side: tessary, lost: 4}
  - at: pellion
    result: victory
    winner: {side: lakonis, lost: 2, took_camp: true}
    loser: {side: mardia, lost: 4}
sources:
  order: machine
  sea/belessos/akara/tessary-1: machine
  siege/akara/tessary: machine
  defend/coranthe/tessary: bot
  sea/akara/coranthe/tessary-1: machine
  battle/coranthe/kymria/tessary: diced
  defend/istanthe/tessary: bot
  siege/istanthe/argolia: machine
  defend/pellion/lakonis: bot
  battle/pellion/lakonis/mardia: diced
