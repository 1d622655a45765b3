dice:
  uprising: 6
decisions:
  move/eagle: katane
sources:
  uprising: machine
  move/eagle: bot
