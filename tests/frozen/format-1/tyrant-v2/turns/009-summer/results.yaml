dice:
  uprising: 5
decisions:
  move/eagle: rhegium
sources:
  uprising: machine
  move/eagle: bot
