dice:
  uprising: 5
  homeland: 7
  campaigning: 2
decisions:
  move/eagle: rhegium
sources:
  uprising: machine
  homeland: machine
  move/eagle: bot
  campaigning: machine
