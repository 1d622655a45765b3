decisions:
  move/tessary: {hold: true}
  move/mardia: {hold: true}
  move/kymria: {hold: true}
  defend/demion/kymria: siege
dice:
  siege/demion/lakonis: 6
  sea/akara/belessos/argolia-1: 3
sources:
  move/tessary: bot
  move/mardia: bot
  move/kymria: bot
  defend/demion/kymria: bot
  siege/demion/lakonis: machine
  sea/akara/belessos/argolia-1: machine
