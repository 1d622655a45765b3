dice:
  homeland: 4
  campaigning: 4
decisions:
  move/dionysius: katane
sources:
  homeland: machine
  move/dionysius: bot
  campaigning: machine
