dice:
  homeland: 7
  campaigning: 1
  disease/1: 7
  disease/2: 20
decisions:
  move/dionysius: selinus
sources:
  homeland: machine
  move/dionysius: bot
  campaigning: machine
  disease/1: machine
  disease/2: machine
