dice:
  homeland: 4
  campaigning: 3
  desertion/1: 16
decisions:
  move/eagle: katane
sources:
  homeland: machine
  move/eagle: bot
  campaigning: machine
  desertion/1: machine
