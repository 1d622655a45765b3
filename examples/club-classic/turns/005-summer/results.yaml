decisions:
  defend/rhodontum/mardia: siege
  defend/kythion/tessary: siege
  move/mardia: {hold: true}
dice:
  siege/rhodontum/lakonis: 1
  sea/coranthe/akara/tessary-1: 1
  storm/tessary-1: 1
  siege/akara/tessary: 1
  siege/akanthe/kymria: 6
  siege/kythion/argolia: 3
sources:
  defend/rhodontum/mardia: bot
  siege/rhodontum/lakonis: machine
  sea/coranthe/akara/tessary-1: machine
  storm/tessary-1: machine
  siege/akara/tessary: machine
  siege/akanthe/kymria: machine
  defend/kythion/tessary: bot
  siege/kythion/argolia: machine
  move/mardia: bot
