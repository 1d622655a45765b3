dice:
  homeland: 5
  campaigning: 2
decisions:
  move/dionysius: rhegium
sources:
  homeland: machine
  move/dionysius: bot
  campaigning: machine
