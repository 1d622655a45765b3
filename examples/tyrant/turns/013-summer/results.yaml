dice:
  uprising: 6
decisions:
  move/dionysius: syracuse
sources:
  uprising: machine
  move/dionysius: bot
