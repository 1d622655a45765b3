dice:
  siege/gades/hanno: 5
  sea/capua/syracuse/fabius: 1
  storm/capua/syracuse/fabius: 3
  siege/capua/ducarius: 4
decisions:
  onward/syracuse/fabius: stop
  defend/capua/fabius: siege
sources:
  siege/gades/hanno: machine
  sea/capua/syracuse/fabius: machine
  storm/capua/syracuse/fabius: machine
  onward/syracuse/fabius: bot
  defend/capua/fabius: bot
  siege/capua/ducarius: machine
