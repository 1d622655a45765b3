dice:
  order: [tessary, mardia, kymria, lakonis, argolia]
  sea/demion/akara/tessary-1: 3
  siege/akara/tessary: 3
  sea/galara/akara/mardia-1: 3
  sea/coranthe/akara/kymria-1: 5
  sea/ephontum/akara/lakonis-1: 4
  meeting/akara: [kymria, tessary, lakonis, mardia]
  siege/belessos/argolia: 6
battles:
  - at: akara
    result: draw
    winner: {side: kymria, lost: 1}
    loser: {side: lakonis, lost: 4}
decisions:
  defend/belessos/tessary: siege
sources:
  order: machine
  sea/demion/akara/tessary-1: machine
  siege/akara/tessary: machine
  sea/galara/akara/mardia-1: machine
  sea/coranthe/akara/kymria-1: machine
  sea/ephontum/akara/lakonis-1: machine
  meeting/akara: machine
  battle/akara/kymria/lakonis: diced
  defend/belessos/tessary: bot
  siege/belessos/argolia: machine
