dice:
  sea/wolf: 4
  sea/horse: 4
  activate/boar: 2
  activate/wolf: 4
sources:
  sea/wolf: machine
  sea/horse: machine
  activate/boar: machine
  activate/wolf: machine
