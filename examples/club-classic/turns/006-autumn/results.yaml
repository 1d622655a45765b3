decisions:
  move/lakonis: {hold: true}
  move/argolia: {hold: true}
  move/mardia: {hold: true}
dice:
  siege/rhodontum/lakonis: 3
  sea/akara/demion/tessary-1: 3
  siege/kythion/argolia: 4
sources:
  move/lakonis: bot
  siege/rhodontum/lakonis: machine
  sea/akara/demion/tessary-1: machine
  move/argolia: bot
  siege/kythion/argolia: machine
  move/mardia: bot
