dice:
  homeland: 6
  campaigning: 3
  desertion/1: 9
decisions:
  move/dionysius: motya
sources:
  homeland: machine
  move/dionysius: bot
  campaigning: machine
  desertion/1: machine
