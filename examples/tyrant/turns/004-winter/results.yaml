dice:
  uprising: 1
  homeland: 4
  reinforcement/1: 4
  reinforcement/2: 1
  campaigning: 2
decisions:
  move/dionysius: rhegium
sources:
  uprising: machine
  homeland: machine
  reinforcement/1: machine
  reinforcement/2: machine
  move/dionysius: bot
  campaigning: machine
