dice:
  uprising: 3
  homeland: 8
  campaigning: 3
  desertion/1: 4
decisions:
  move/dionysius: carthago
sources:
  uprising: machine
  homeland: machine
  move/dionysius: bot
  campaigning: machine
  desertion/1: machine
