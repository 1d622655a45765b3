dice:
  uprising: 1
  homeland: 9
sources:
  uprising: machine
  homeland: machine
