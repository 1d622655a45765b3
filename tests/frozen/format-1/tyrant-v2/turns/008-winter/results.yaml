dice:
  uprising: 2
  homeland: 5
  campaigning: 2
decisions:
  move/eagle: kroton
sources:
  uprising: machine
  homeland: machine
  move/eagle: bot
  campaigning: machine
