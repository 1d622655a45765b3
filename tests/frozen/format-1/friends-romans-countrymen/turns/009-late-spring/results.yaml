dice:
  sea/eagle: 3
  sea/wolf: 1
  sea/horse: 4
  horde/thracians: 4
  activate/wolf: 4
  activate/boar: 3
  storm/wolf: 5
  siege/aquileia: 5
sources:
  sea/eagle: machine
  sea/wolf: machine
  sea/horse: machine
  horde/thracians: machine
  activate/wolf: machine
  activate/boar: machine
  storm/wolf: machine
  siege/aquileia: machine
