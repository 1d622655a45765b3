dice:
  homeland: 9
sources:
  homeland: machine
