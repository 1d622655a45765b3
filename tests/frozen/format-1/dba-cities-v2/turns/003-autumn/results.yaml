decisions:
  move/eagle: hold
dice:
  siege/gades/boar: 6
sources:
  move/eagle: bot
  siege/gades/boar: machine
