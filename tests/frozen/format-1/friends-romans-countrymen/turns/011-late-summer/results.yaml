dice:
  sea/wolf: 2
  activate/boar: 5
sources:
  sea/wolf: machine
  activate/boar: machine
