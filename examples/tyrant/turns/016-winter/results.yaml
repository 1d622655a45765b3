dice:
  homeland: 2
  levy/1: 17
  levy/2: 8
  levy/3: 9
  campaigning: 1
decisions:
  move/dionysius: motya
sources:
  homeland: machine
  levy/1: machine
  levy/2: machine
  levy/3: machine
  move/dionysius: bot
  campaigning: machine
