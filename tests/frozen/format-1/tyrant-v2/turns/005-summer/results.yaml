dice:
  uprising: 1
  homeland: 10
sources:
  uprising: machine
  homeland: machine
