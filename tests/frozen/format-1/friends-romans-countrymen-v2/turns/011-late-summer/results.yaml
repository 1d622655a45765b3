dice:
  sea/wolf: 4
  activate/horse: 4
  activate/wolf: 5
sources:
  sea/wolf: machine
  activate/horse: machine
  activate/wolf: machine
