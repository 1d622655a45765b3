dice:
  sea/syracuse/leptis/indibilis: 2
  siege/leptis/indibilis: 6
  siege/leptis/ducarius: 6
decisions:
  defend/leptis/hanno: siege
  move/ducarius: {from: capua, to: leptis}
sources:
  sea/syracuse/leptis/indibilis: machine
  defend/leptis/hanno: bot
  siege/leptis/indibilis: machine
  move/ducarius: bot
  siege/leptis/ducarius: machine
