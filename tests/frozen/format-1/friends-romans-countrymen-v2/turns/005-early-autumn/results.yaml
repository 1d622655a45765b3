dice:
  sea/wolf: 2
  sea/boar: 4
  activate/wolf: 2
sources:
  sea/wolf: machine
  sea/boar: machine
  activate/wolf: machine
