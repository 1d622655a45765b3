dice:
  homeland: 2
  levy/1: 9
  levy/2: 7
  levy/3: 1
  campaigning: 2
decisions:
  move/eagle: katane
sources:
  homeland: machine
  levy/1: machine
  levy/2: machine
  levy/3: machine
  move/eagle: bot
  campaigning: machine
