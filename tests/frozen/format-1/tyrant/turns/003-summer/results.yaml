dice:
  homeland: 2
  levy/1: 1
  levy/2: 16
  levy/3: 5
  campaigning: 2
decisions:
  move/eagle: rhegium
sources:
  homeland: machine
  levy/1: machine
  levy/2: machine
  levy/3: machine
  move/eagle: bot
  campaigning: machine
