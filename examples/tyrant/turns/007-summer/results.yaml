dice:
  uprising: 5
decisions:
  move/dionysius: katane
sources:
  uprising: machine
  move/dionysius: bot
