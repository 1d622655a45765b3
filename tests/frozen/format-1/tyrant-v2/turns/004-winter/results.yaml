dice:
  homeland: 10
sources:
  homeland: machine
