dice:
  homeland: 4
  reinforcement/1: 3
  reinforcement/2: 3
  campaigning: 5
  desertion/1: 18
decisions:
  move/dionysius: katane
sources:
  homeland: machine
  reinforcement/1: machine
  reinforcement/2: machine
  move/dionysius: bot
  campaigning: machine
  desertion/1: machine
