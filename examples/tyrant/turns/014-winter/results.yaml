dice:
  homeland: 4
  campaigning: 2
decisions:
  move/dionysius: gela
sources:
  homeland: machine
  move/dionysius: bot
  campaigning: machine
