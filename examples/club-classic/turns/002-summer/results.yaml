decisions:
  move/argolia: {hold: true}
  move/lakonis: {hold: true}
  defend/belessos/argolia: siege
  move/kymria: {hold: true}
dice:
  siege/selara/argolia: 2
  siege/rhodontum/lakonis: 2
  siege/belessos/tessary: 2
  siege/lydontum/kymria: 3
sources:
  move/argolia: bot
  siege/selara/argolia: machine
  move/lakonis: bot
  siege/rhodontum/lakonis: machine
  defend/belessos/argolia: bot
  siege/belessos/tessary: machine
  move/kymria: bot
  siege/lydontum/kymria: machine
