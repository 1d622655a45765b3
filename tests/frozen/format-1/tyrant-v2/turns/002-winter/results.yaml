dice:
  homeland: 1
  levy/1: 2
  levy/2: 7
  levy/3: 7
  campaigning: 2
decisions:
  move/eagle: morgantina
sources:
  homeland: machine
  levy/1: machine
  levy/2: machine
  levy/3: machine
  move/eagle: bot
  campaigning: machine
