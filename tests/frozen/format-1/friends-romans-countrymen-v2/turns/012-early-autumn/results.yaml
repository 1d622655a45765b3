dice:
  sea/pirates: 4
sources:
  sea/pirates: machine
