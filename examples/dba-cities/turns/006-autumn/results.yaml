dice:
  siege/leptis/hanno: 5
  siege/capua/ducarius: 2
  siege/tolosa/indibilis: 2
decisions:
  move/ducarius: hold
  move/indibilis: hold
sources:
  siege/leptis/hanno: machine
  move/ducarius: bot
  siege/capua/ducarius: machine
  move/indibilis: bot
  siege/tolosa/indibilis: machine
